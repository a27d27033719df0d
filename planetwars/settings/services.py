"""The database, the broker and the channel layer."""

from planetwars.settings.environment import HOME, env

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": HOME / "planetwars.sqlite3",
        "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": "PRAGMA journal_mode=WAL"},
    }
}
CHANNEL_LAYERS = {"default": {"BACKEND": "core.push.LocalChannelLayer"}}
CELERY_BROKER_URL = "memory://"
if env.str("DATABASE_URL", default=""):
    DATABASES = {"default": env.db_url("DATABASE_URL")}
