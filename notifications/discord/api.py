"""Calls to Discord's API as the site's application, and its rules for webhooks' addresses."""

import json
import re
from urllib.parse import parse_qsl, urlencode

from django.conf import settings

from notifications.webhooks import transport
from notifications.webhooks.addresses import Address, parse_address

VERSION = "v10"
# Discord's JSON error codes.
BLOCKED_BY_CLOUDFLARE = 40333
FORUM_NEEDS_A_THREAD = 220001
_WEBHOOK_PATH = re.compile(r"^/api(/v[0-9]+)?/webhooks/")


def user_agent() -> dict[str, str]:
    """Cloudflare may block any other form."""
    return {"User-Agent": f"DiscordBot ({settings.SITE_URL}, 1)"}


def webhook_address(address: Address) -> Address:
    """Without a version, Discord counts waits in milliseconds. Without `wait`, a lost message looks sent."""
    path, _, query = address.path.partition("?")
    if not _WEBHOOK_PATH.match(path):
        return address
    path = _WEBHOOK_PATH.sub(f"/api/{VERSION}/webhooks/", path)
    return address._replace(path=f"{path}?{urlencode(dict(parse_qsl(query), wait='true'))}")


def call(method: str, path: str, document: object) -> transport.Answer:
    address = parse_address(f"{settings.DISCORD_API_URL}/{VERSION}{path}")
    if address is None:
        return transport.Answer(None)
    headers = user_agent() | {"Authorization": f"Bot {settings.DISCORD_BOT_TOKEN}"}
    return transport.post(address, json.dumps(document).encode(), headers, method=method)
