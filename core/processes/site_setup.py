"""Makes a site ready for use: its data folder, its secret key and its tables."""

import os
import tempfile
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from core.processes.locks import file_lock, migration_lock


def prepare_site() -> None:
    """Safe to call at every start, and from several processes at once."""
    prepare_home()
    with migration_lock():
        pending = has_pending_migrations()
    if pending:
        call_command("migrate", interactive=False, verbosity=0)


def prepare_home() -> None:
    try:
        settings.HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=settings.HOME).close()
        _keep_secret_key()
    except OSError as error:
        raise CommandError(
            f"Cannot write to the data folder {settings.HOME}: {error.strerror}. "
            "Make it writable, or set PLANETWARS_HOME to another folder."
        ) from error


def has_pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def write_secret_key(path: Path, key: str) -> None:
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.write(key)


def _keep_secret_key() -> None:
    """Store the key that the settings made up, or adopt the one that another process stored first."""
    path = settings.SECRET_KEY_FILE
    if path is None:
        return
    with file_lock(settings.HOME / "key.lock", wait_seconds=30):
        if path.exists() and (stored := path.read_text().strip()):
            settings.SECRET_KEY = stored
            return
        write_secret_key(path, settings.SECRET_KEY)
