"""Players and how they sign in."""

import re

from django.core.exceptions import ImproperlyConfigured

from planetwars.settings.environment import read_text, read_url

AUTH_USER_MODEL = "clans.Player"
AUTHENTICATION_BACKENDS = ["accounts.backend.PlayerBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 8}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_ENGINE = "accounts.sessions"
LOGIN_URL = "login"
PASSWORD_RESET_TIMEOUT = 24 * 3600
SESSION_COOKIE_AGE = 90 * 24 * 3600  # Longer than a season, since a guest has no other way in.
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600

_discord = {"client_id": read_text("DISCORD_CLIENT_ID"), "secret": read_text("DISCORD_CLIENT_SECRET")}
DISCORD_CLIENT_ID = _discord["client_id"]
DISCORD_PUBLIC_KEY, DISCORD_BOT_TOKEN = read_text("DISCORD_PUBLIC_KEY"), read_text("DISCORD_BOT_TOKEN")
DISCORD_BOT_ENABLED = bool(DISCORD_PUBLIC_KEY or DISCORD_BOT_TOKEN)
DISCORD_THREADS = 4
if DISCORD_BOT_ENABLED and not (DISCORD_CLIENT_ID.isdecimal() and DISCORD_BOT_TOKEN and DISCORD_PUBLIC_KEY):
    raise ImproperlyConfigured(
        "Discord's commands need DISCORD_CLIENT_ID (a number), DISCORD_PUBLIC_KEY and DISCORD_BOT_TOKEN."
    )
if DISCORD_BOT_ENABLED and not re.fullmatch("[0-9a-fA-F]{64}", DISCORD_PUBLIC_KEY):
    raise ImproperlyConfigured("DISCORD_PUBLIC_KEY must be the application's Public Key: 64 hexadecimal digits.")
if any(_discord.values()) and not all(_discord.values()) and not DISCORD_BOT_ENABLED:
    raise ImproperlyConfigured("Signing in with Discord needs both DISCORD_CLIENT_ID and DISCORD_CLIENT_SECRET.")
DISCORD_ENABLED = all(_discord.values())
DISCORD_API_URL = "https://discord.com/api"
DISCORD_API_URL = read_url("DISCORD_API_URL", ("http", "https"), DISCORD_API_URL).rstrip("/") or DISCORD_API_URL

# A site without Discord never imports allauth.
DISCORD_APPS = (
    ["allauth", "allauth.account", "allauth.socialaccount", "allauth.socialaccount.providers.discord"]
    if DISCORD_ENABLED
    else []
)
DISCORD_MIDDLEWARE = ["allauth.account.middleware.AccountMiddleware"] if DISCORD_ENABLED else []
SOCIALACCOUNT_ADAPTER = "accounts.discord.oauth.SiteAdapter"
SOCIALACCOUNT_PROVIDERS = {
    "discord": {"APP": _discord, "SCOPE": ["identify"], "provider_class": "accounts.discord.oauth.Provider"}
}
