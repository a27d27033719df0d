"""The database, the broker, the channel layer and the cache: in the process unless a URL says otherwise."""

import sqlite3
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from planetwars.settings.environment import HOME, env, read_number, read_text, read_url

DATABASE_URL = read_url("DATABASE_URL", ("postgres", "postgresql"), "postgres://user:password@host:5432/planetwars")
REDIS_URL = read_url("REDIS_URL", ("redis", "rediss"), "redis://host:6379/0")
REDIS_TIMEOUTS: dict[str, Any] = {"socket_connect_timeout": 1, "socket_timeout": 2}

# Without Redis, tasks and pushes cannot leave the process, so one server does everything.
EMBEDDED = not REDIS_URL

_database: dict[str, Any]
if DATABASE_URL:
    _database = env.db_url_config(DATABASE_URL, engine="core.postgresql")
    if not _database.get("NAME"):
        raise ImproperlyConfigured("DATABASE_URL must end in the database's name, like postgres://host/planetwars")
    _database.setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
    _database["CONN_HEALTH_CHECKS"] = True
elif sqlite3.sqlite_version_info < (3, 35):  # It brought RETURNING. Django itself accepts older ones.
    raise ImproperlyConfigured(
        f"PlanetWars needs SQLite 3.35 or newer, and this Python has {sqlite3.sqlite_version}. "
        "Use a newer Python or system, or set DATABASE_URL to use PostgreSQL."
    )
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": HOME / "planetwars.sqlite3",
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL;PRAGMA synchronous=NORMAL",
        },
    }
DATABASES = {"default": {**_database, "CONN_MAX_AGE": None}}
LOCK_SECONDS = read_number("PLANETWARS_LOCK_SECONDS", 5)
STALL_SECONDS = read_number("PLANETWARS_STALL_SECONDS", 30)

CHANNEL_LAYERS: dict[str, dict[str, Any]]
_IN_MEMORY = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 5000}}
# "local" is for what is too large to fetch from Redis for each request.
CACHES: dict[str, dict[str, Any]] = {"default": _IN_MEMORY, "local": _IN_MEMORY}
if REDIS_URL:
    from redis.asyncio.retry import Retry
    from redis.backoff import NoBackoff

    _redis_database = urlsplit(REDIS_URL).path.strip("/") or "0"
    CHANNEL_LAYERS = {
        "default": {
            # The other Redis layer drops idle sockets, and forgets a group's members after a day.
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {
                # The one retry replaces a connection that died with an earlier Redis.
                "hosts": [{"address": REDIS_URL, "retry": Retry(NoBackoff(), 1), **REDIS_TIMEOUTS}],
                "prefix": f"planetwars{_redis_database}.",  # Redis publishes across its numbered databases.
            },
        }
    }
    CACHES["default"] = {"BACKEND": "planetwars.ops.cache.ForgivingRedisCache", "KEY_PREFIX": "planetwars"}
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "core.events.push.LocalChannelLayer", "CONFIG": {"group_expiry": 10**9}}}

_DISCORD_HOSTS = "discord.com, discordapp.com, ptb.discord.com, canary.discord.com"
WEBHOOK_HOSTS = (read_text("PLANETWARS_WEBHOOK_HOSTS") or _DISCORD_HOSTS).replace(",", " ").split()
