"""Django in this process, on a PostgreSQL and a Redis of the benchmark's own."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.management import call_command
from django.db import connections

from tests.support.services import Postgres, Redis


@contextmanager
def django_on_services() -> Iterator[None]:
    """PostgreSQL waits for the disk, as a real site's does. Its first database is the template of every `Site`."""
    with Postgres() as database, Redis() as broker, tempfile.TemporaryDirectory() as home:
        use_services(database.url, broker.url, home)
        call_command("migrate", verbosity=0)
        connections.close_all()
        yield


def use_services(database_url: str, redis_url: str, home: str) -> None:
    """Nothing that the shell says about a real site is kept, so no mail or data can reach one."""
    for name in list(os.environ):
        if name.startswith(("PLANETWARS_", "DISCORD_")) or name in {
            "ALLOWED_HOSTS",
            "DEBUG",
            "EMAIL_URL",
            "SECRET_KEY",
        }:
            del os.environ[name]
    os.environ.update(
        DJANGO_SETTINGS_MODULE="benchmarks.support.settings",
        DATABASE_URL=database_url,
        REDIS_URL=redis_url,
        PLANETWARS_HOME=home,
        PLANETWARS_RATE_LIMITS="off",
    )
    django.setup()
