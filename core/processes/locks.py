"""Locks between processes. The system releases them when their holder dies, even by `kill -9`."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection

MIGRATION_LOCK_KEY = int.from_bytes(b"pw-migr", "big")
MIGRATION_WAIT_SECONDS = 3600


class LockTaken(Exception):
    """Another process holds the lock."""


@contextmanager
def file_lock(path: Path, *, wait_seconds: float) -> Iterator[None]:
    """Hold `path` against other processes. It is an empty SQLite file, whose locking works on every system."""
    with closing(sqlite3.connect(path, timeout=wait_seconds, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise LockTaken(path) from error
            raise
        yield


def server_lock(*, wait_seconds: float) -> AbstractContextManager[None]:
    """An embedded server holds this for as long as it runs."""
    return file_lock(settings.HOME / "server.lock", wait_seconds=wait_seconds)


@contextmanager
def migration_lock() -> Iterator[None]:
    """Wait until no other process, on any machine, is migrating this database."""
    if connection.vendor == "sqlite":
        with file_lock(settings.HOME / "migrate.lock", wait_seconds=MIGRATION_WAIT_SECONDS):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK_KEY])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK_KEY])
