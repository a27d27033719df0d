"""Locks between processes. The system releases them when their holder dies, even by `kill -9`."""

import itertools
import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.db import Error, connection

from core.postgresql.timeouts import NO_TIMEOUTS, without_timeouts

logger = logging.getLogger(__name__)

MIGRATION_LOCK_KEY = int.from_bytes(b"pw-migr", "big")
MIGRATION_WAIT_SECONDS = 3600
TRY_EVERY_SECONDS = 0.1
SILENT_TRIES = 50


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
    """Wait until no other process, on any machine, is migrating this database. No timeout cuts the holder off."""
    if connection.vendor == "sqlite":
        with file_lock(settings.HOME / "migrate.lock", wait_seconds=MIGRATION_WAIT_SECONDS):
            yield
        return
    with _advisory_lock(), without_timeouts():
        yield


@contextmanager
def _advisory_lock() -> Iterator[None]:
    """Held by an open transaction on a connection of its own: behind PgBouncer a session's lock would stay behind.

    A waiter lets go between its tries, so that many of them cannot use up PgBouncer's connections.
    """
    with closing(connection.copy()) as holder, holder.cursor() as cursor:
        for tries in itertools.count(1):
            cursor.execute(f"BEGIN; {NO_TIMEOUTS}")
            cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [MIGRATION_LOCK_KEY])
            if cursor.fetchone()[0]:
                break
            cursor.execute("ROLLBACK")
            if tries == SILENT_TRIES:
                logger.warning("Waiting for another process to finish migrating or restoring the database.")
            time.sleep(TRY_EVERY_SECONDS)
        try:
            yield
        finally:
            with suppress(Error):  # The lock has gone with a lost connection.
                cursor.execute("ROLLBACK")
