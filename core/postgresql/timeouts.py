"""How long PostgreSQL waits for a lock, and for a client that stalls in a transaction. By itself it waits for ever."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from django.conf import settings
from django.db import Error, connection

# For the transaction under way.
NO_TIMEOUTS = "SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0"

_lifted = ContextVar("timeouts_lifted", default=False)


def timeouts_sql() -> str:
    lock, stall = (0, 0) if _lifted.get() else (settings.LOCK_SECONDS, settings.STALL_SECONDS)
    return f"SET lock_timeout = '{lock}s'; SET idle_in_transaction_session_timeout = '{stall}s'"


@contextmanager
def without_timeouts() -> Iterator[None]:
    """For work that takes as long as it takes, in any number of transactions."""
    token = _lifted.set(True)
    try:
        _apply()
        yield
    finally:
        _lifted.reset(token)
        with suppress(Error):  # A lost connection must not hide the error that lost it.
            _apply()


def _apply() -> None:
    with connection.cursor() as cursor:
        cursor.execute(timeouts_sql())
