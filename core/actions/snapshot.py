"""Reading without the gate."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from core.postgresql.timeouts import NO_TIMEOUTS


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as it is at one moment, while the site goes on writing. Inside a transaction, read that."""
    if connection.in_atomic_block:
        yield
        return
    # Not `atomic`, which on SQLite would take the write lock.
    begin = "BEGIN DEFERRED"
    if connection.vendor == "postgresql":  # A reader holds up no action, and a backup may pause for a slow disk.
        begin = f"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {NO_TIMEOUTS}"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
