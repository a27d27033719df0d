"""The mail server and the sender."""

import re
from email.headerregistry import Address
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from core.text.domains import with_ascii_domain
from planetwars.settings.environment import env, read_text, read_url
from planetwars.settings.security import SITE_URL

_ADDRESS = re.compile(r'[^\s<>@,;"]+@[^\s<>@,;"]+')
_DOMAIN = re.compile(r".+\.[^\d.:][^.:]*")
SENDER_OF_LAST_RESORT = "PlanetWars <planetwars@localhost>"


def _sender(text: str) -> str:
    """`address` or `Name <address>`, with the name quoted if it needs that."""
    named = re.fullmatch(r"([^<>\r\n]*)<(.*)>", text)
    name, address = (named[1].strip().strip('"'), named[2].strip()) if named else ("", text)
    try:
        if _ADDRESS.fullmatch(address):
            return str(Address(name, addr_spec=with_ascii_domain(address)))
    except Exception:  # The parser has many types of complaint.
        pass
    raise ImproperlyConfigured(f"EMAIL_FROM must be one address, like PlanetWars <wars@example.org>, not {text!r}.")


def _usual_sender(login: str) -> str:
    """Servers refuse a sender whose domain is a number or has no dot."""
    host = urlsplit(SITE_URL).hostname or ""
    if _DOMAIN.fullmatch(host):
        return f"PlanetWars <planetwars@{host}>"
    return f"PlanetWars <{login}>" if _ADDRESS.fullmatch(login) else SENDER_OF_LAST_RESORT


_url = read_url("EMAIL_URL", tuple(env.EMAIL_SCHEMES), "smtp+tls://user:password@host:587")
_server = {name: value for name, value in env.email_url_config(_url).items() if value} if _url else {}
if urlsplit(_url).scheme == "smtps" and _server.get("EMAIL_PORT", 465) == 465:  # django-environ takes it for STARTTLS.
    _server |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
if not f"{_server.get('EMAIL_HOST_USER')}{_server.get('EMAIL_HOST_PASSWORD')}".isascii():
    raise ImproperlyConfigured("The user and password in EMAIL_URL must be ASCII: Python can send no others.")

EMAIL_ENABLED = bool(_url)
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
EMAIL_TIMEOUT = 10
EMAIL_PORT = 465 if _server.get("EMAIL_USE_SSL") else 587 if _server.get("EMAIL_USE_TLS") else 25
globals().update(_server)
_chosen = read_text("EMAIL_FROM") if EMAIL_ENABLED else ""
DEFAULT_FROM_EMAIL = _sender(_chosen) if _chosen else _usual_sender(_server.get("EMAIL_HOST_USER", ""))
