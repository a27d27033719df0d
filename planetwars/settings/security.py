"""The secret key, the site's public address and what follows from it, and limits on requests."""

import secrets
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from planetwars.settings.environment import HOME, read_choice, read_number, read_text, read_url

SECRET_KEY = read_text("SECRET_KEY")
SECRET_KEY_FILE = None if SECRET_KEY else HOME / "secret_key"
if SECRET_KEY_FILE:
    try:
        SECRET_KEY = SECRET_KEY_FILE.read_text().strip()
    except OSError:  # `core.processes.site_setup` stores the new key, or explains what is wrong with the folder.
        SECRET_KEY = ""
    SECRET_KEY = SECRET_KEY or secrets.token_urlsafe(48)

PUBLIC_URL = read_url("PLANETWARS_URL", ("http", "https"), "https://wars.example.org").rstrip("/").lower()
_public = urlsplit(PUBLIC_URL)
if PUBLIC_URL and (not _public.hostname or _public.path or _public.query or _public.username):
    raise ImproperlyConfigured("PLANETWARS_URL must be a host with no path, like https://wars.example.org")

# Links that leave the site start with this. Without PLANETWARS_URL the server fills in where it listens.
SITE_URL = PUBLIC_URL or "http://127.0.0.1:8000"
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *read_text("ALLOWED_HOSTS").replace(",", " ").split()]
if _public.hostname:
    ALLOWED_HOSTS.append(f"[{_public.hostname}]" if ":" in _public.hostname else _public.hostname)

_https = _public.scheme == "https"
# The site does not speak TLS itself, so an https address means at least one proxy.
NUM_PROXIES = read_number("PLANETWARS_PROXIES", 1 if _https else 0)
if _https and not NUM_PROXIES:
    raise ImproperlyConfigured("An https PLANETWARS_URL needs a proxy for TLS, so PLANETWARS_PROXIES cannot be 0.")
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if NUM_PROXIES else None
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = _https
SECURE_SSL_HOST = _public.netloc or None
SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]
SECURE_HSTS_SECONDS = read_number("PLANETWARS_HSTS_SECONDS", 365 * 24 * 3600) if _https else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _https

CONTENT_SECURITY_POLICY = {
    "default-src": ["'self'"],
    "img-src": ["'self'", "data:", "blob:"],
    "object-src": ["'none'"],
    "base-uri": ["'none'"],
    "frame-ancestors": ["'none'"],
    # Browsers apply this to redirects too, and signing in with Discord is a form that redirects there.
    "form-action": ["'self'", "https://discord.com"],
}

RATE_LIMITS_ON = read_choice("PLANETWARS_RATE_LIMITS", ("on", "off"), "on") == "on"
METRICS_TOKEN = read_text("PLANETWARS_METRICS_TOKEN")

MAX_REQUEST_BYTES = 2**20
MAX_UPLOAD_BYTES = 24 * 2**20  # Room for a galaxy and a ruleset of the largest size in one form.
MAX_SOCKET_MESSAGE_BYTES = 16 * 2**10
