"""The secret key and the site's public address."""

import secrets

from planetwars.settings.environment import HOME, env

SECRET_KEY = env.str("SECRET_KEY", default="")
SECRET_KEY_FILE = None if SECRET_KEY else HOME / "secret_key"
if SECRET_KEY_FILE:
    SECRET_KEY = SECRET_KEY_FILE.read_text().strip() if SECRET_KEY_FILE.exists() else secrets.token_urlsafe(48)
ALLOWED_HOSTS = env.list("ALLOWED_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])
RATE_LIMITS_ON = env.str("PLANETWARS_RATE_LIMITS", default="on") != "off"
NUM_PROXIES = env.int("PLANETWARS_PROXIES", default=0)
SITE_URL = env.str("PLANETWARS_URL", default="http://127.0.0.1:8000")
EMAIL_ENABLED = False
