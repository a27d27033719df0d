"""An empty site that lasts for one block, and shares nothing with the real one."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Any

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler
from django.test.utils import override_settings

from core.actions import gate, jobs

_ISOLATED = {
    "CHANNEL_LAYERS": {"default": {"BACKEND": "core.events.push.LocalChannelLayer"}},
    "CACHES": {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}},
    "RATE_LIMITS_ON": False,
    "DEBUG": False,  # Django would keep every query.
}


@contextmanager
def scratch_site(*, postgres: bool = False) -> Iterator[None]:
    """In memory, or with `postgres` in a new database on the site's server. Jobs wait for `run_due_jobs`."""
    with ExitStack() as stack:
        in_memory = {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:", "OPTIONS": {"cached_statements": 2000}}
        database = stack.enter_context(_postgres_database()) if postgres else in_memory
        scratch = stack.enter_context(closing(_connect(database)))
        stack.callback(connections.__setitem__, DEFAULT_DB_ALIAS, connections[DEFAULT_DB_ALIAS])
        connections[DEFAULT_DB_ALIAS] = scratch
        stack.enter_context(override_settings(**_ISOLATED))
        stack.callback(gate.observers.extend, [*gate.observers])
        gate.observers.clear()
        # Nobody else waits at this gate, so holding it long is worth no warning.
        stack.callback(gate.logger.setLevel, gate.logger.level)
        gate.logger.setLevel(logging.ERROR)
        stack.callback(jobs.send_to_workers, jobs.send_to_workers(False))
        _create_tables(scratch)
        yield


@contextmanager
def _postgres_database() -> Iterator[dict[str, Any]]:
    server = connections[DEFAULT_DB_ALIAS].settings_dict
    name = f"planetwars_simulation_{secrets.token_hex(6)}"
    with closing(_connect(server)) as connection, connection.cursor() as cursor:
        cursor.execute(f"CREATE DATABASE {name}")
        try:
            cursor.execute(f"ALTER DATABASE {name} SET synchronous_commit = off")
            yield {**server, "NAME": name}
        finally:
            cursor.execute(f"DROP DATABASE {name} WITH (FORCE)")


def _connect(database: dict[str, Any]) -> BaseDatabaseWrapper:
    return ConnectionHandler({DEFAULT_DB_ALIAS: dict(database)}).create_connection(DEFAULT_DB_ALIAS)


def _create_tables(connection: BaseDatabaseWrapper) -> None:
    """Straight from the models, which is several times as quick as migrating."""
    with connection.schema_editor() as editor:
        for model in apps.get_models():
            if model._meta.can_migrate(connection):
                editor.create_model(model)
