"""Lets people's actions go ahead of work that has queued up, such as a large turn's results."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

# Any number that no other advisory lock of the site has.
QUEUE_LOCK = 0x50575155
# SQLite's waiting writers look again after at most half the time that they have waited.
REST_SHARE = 0.5
LONGEST_REST_SECONDS = 0.1
# So that a steady stream of people cannot starve the queue.
PATIENCE_SECONDS, LOOK_EVERY_SECONDS = 1, 0.02

_queue = threading.Lock()


@contextmanager
def giving_way() -> Iterator[None]:
    """A transaction that waits for its like first, so that a person has at most one of them ahead at the gate."""
    with _queue:
        began = time.monotonic()
        with transaction.atomic():
            if connection.vendor == "postgresql":
                _wait_for_the_others()
            yield
        if connection.vendor == "sqlite":
            time.sleep(min((time.monotonic() - began) * REST_SHARE, LONGEST_REST_SECONDS))


def _wait_for_the_others() -> None:
    """First for queued work in other processes, and then for those who are waiting for a row, as the gate is one."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [QUEUE_LOCK])
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted AND locktype IN ('transactionid', 'tuple')")
            if not cursor.fetchone():
                return
            time.sleep(LOOK_EVERY_SECONDS)
