"""Players and how they sign in."""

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
if any(_discord.values()) and not all(_discord.values()):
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
