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

_queue = threading.Lock()


@contextmanager
def giving_way() -> Iterator[None]:
    """A transaction that waits for its like first, so that a person has at most one of them ahead at the gate."""
    with _queue:
        began = time.monotonic()
        with transaction.atomic():
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SELECT pg_advisory_xact_lock(%s)", [QUEUE_LOCK])
            yield
        if connection.vendor == "sqlite":
            time.sleep(min((time.monotonic() - began) * REST_SHARE, LONGEST_REST_SECONDS))
