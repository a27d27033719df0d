"""Whole sites inside the test's process, each with a data folder and a database of its own."""

import shutil
import uuid
from contextlib import ExitStack, closing, contextmanager
from io import StringIO

import psycopg
import pytest
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connections
from django.db.utils import load_backend
from django.test import override_settings

from core.actions import jobs


class Site:
    def __init__(self, home, database):
        self.home, self.database = home, database

    @contextmanager
    def entered(self):
        """Be a process that was started for this site."""
        key_file, usual = self.home / "secret_key", connections["default"]
        key = key_file.read_text() if key_file.exists() else uuid.uuid4().hex
        files = {"HOME": self.home, "MEDIA_ROOT": self.home / "uploads", "SECRET_KEY_FILE": key_file}
        own = load_backend(self.database["ENGINE"]).DatabaseWrapper({**usual.settings_dict, **self.database})
        with override_settings(SECRET_KEY=key, **files), closing(own):
            connections["default"] = own
            ContentType.objects.clear_cache()
            try:
                yield
            finally:
                connections["default"] = usual
                ContentType.objects.clear_cache()

    def run(self, *arguments):
        """What the command printed."""
        output = StringIO()
        with self.entered():
            call_command(*map(str, arguments), stdout=output, stderr=output)
        return output.getvalue()

    def connect(self):
        return _connect(self.database["NAME"])


def _connect(name):
    server = settings.DATABASES["default"]
    details = {key.lower(): server[key] for key in ("HOST", "PORT", "USER", "PASSWORD") if server[key]}
    return psycopg.connect(dbname=name, autocommit=True, **details)


def _on_the_server(statement):
    with _connect("postgres") as server:
        server.execute(statement)


@pytest.fixture(scope="module")
def new_site(tmp_path_factory, django_db_blocker):
    """An empty site on the suite's kind of database, or with `sqlite=True` on that. `like=site` saves migrating."""
    with ExitStack() as cleanup:

        def make(sqlite=False, like=None):
            home = tmp_path_factory.mktemp("site") / "home"
            if sqlite or "sqlite" in settings.DATABASES["default"]["ENGINE"]:
                options = {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": "PRAGMA journal_mode=WAL"}
                database = {"ENGINE": "django.db.backends.sqlite3", "OPTIONS": options}
                if like:
                    home.mkdir()
                    shutil.copy(like.database["NAME"], home)
                return Site(home, {**database, "NAME": home / "planetwars.sqlite3"})
            name = f"test_backup_{uuid.uuid4().hex}"
            _on_the_server(f"CREATE DATABASE {name} TEMPLATE {like.database['NAME'] if like else 'DEFAULT'}")
            cleanup.callback(_on_the_server, f"DROP DATABASE {name} WITH (FORCE)")
            return Site(home, {"ENGINE": "core.postgresql", "NAME": name})

        cleanup.enter_context(django_db_blocker.unblock())
        jobs.send_to_workers(False)
        cleanup.callback(jobs.send_to_workers, True)
        yield make
