"""Which addresses a webhook may have. Nothing here touches the network."""

import re
from collections.abc import Collection
from typing import NamedTuple

from django.utils.translation import gettext as _

from core.actions.refusals import Malformed, Refusal

LONGEST_ADDRESS = 500

# Far stricter than a URL, so that no parser can read another host out of it: no user, backslash, fragment or non-ASCII.
_ADDRESS = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9.-]+)(?::(?P<port>[0-9]{1,5}))?(?P<path>/[\w.~%!$&'()*+,;=:@/?-]*)?",
    re.ASCII | re.IGNORECASE,
)
_DISCORD_HOST = re.compile(r"(\w+\.)?discord(app)?\.com")
_DISCORD_PATH = re.compile(r"/api(/v[0-9]+)?/webhooks/[0-9]+/[\w-]+(\?[\w=&]*)?")


class Origin(NamedTuple):
    secure: bool
    host: str
    port: int


class Address(NamedTuple):
    origin: Origin
    path: str


def allowed_address(url: str, hosts: Collection[str]) -> Address:
    """Each of `hosts` is `host`, `host:port` or, to allow plain HTTP, `http://host:port`.

    No refusal repeats the address, which is a secret.
    """
    address = parse_address(url)
    if address is None:
        raise Malformed("invalid_address", _("That is not a webhook's address. It starts with https://."))
    allowed = (parse_address(host if "://" in host else f"https://{host}") for host in hosts)
    if address.origin not in {each.origin for each in allowed if each}:
        message = _("This site sends webhooks only to: %(hosts)s. Its operator can allow other hosts.")
        raise Refusal("host_not_allowed", message, hosts=", ".join(hosts))
    if _DISCORD_HOST.fullmatch(address.origin.host) and not _DISCORD_PATH.fullmatch(address.path):
        message = _("That is not a Discord webhook. Copy its address from the channel's settings, under Integrations.")
        raise Malformed("invalid_address", message)
    return address


def parse_address(url: str) -> Address | None:
    match = _ADDRESS.fullmatch(url) if len(url) <= LONGEST_ADDRESS else None
    if match is None:
        return None
    secure = match["scheme"].lower() == "https"
    port = int(match["port"] or (443 if secure else 80))
    return Address(Origin(secure, match["host"].lower(), port), match["path"] or "/")
