"""Errors that are no bug of ours: the database is away, a lock stays taken, or the disk is full."""

import errno
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum

from django.core.cache import cache
from django.db import DatabaseError, InternalError, OperationalError
from django.utils.translation import gettext_lazy as _

logger = logging.getLogger(__name__)

FULL_DISK_KEY = "disk-full"
FULL_DISK_KEPT_SECONDS = 10


class Outage(Enum):
    """The API and `/healthz` give the value as `cause`."""

    AWAY = "away"
    BUSY = "busy"
    DISK_FULL = "disk_full"


CAUSES = {
    Outage.AWAY: _("The site cannot reach its database. Try again soon."),
    Outage.BUSY: _("The site is too busy, and has not saved that. Try again in a moment."),
    Outage.DISK_FULL: _("The server's disk is full, so nothing can be saved. Tell the organiser, and try again later."),
}

# By the start of SQLite's name for the error, or of PostgreSQL's SQLSTATE. The first that fits counts.
_OUTAGES = {
    "SQLITE_FULL": Outage.DISK_FULL,
    "SQLITE_IOERR_SHMSIZE": Outage.DISK_FULL,  # The index of the write-ahead log cannot grow.
    "SQLITE_IOERR": Outage.AWAY,
    "SQLITE_BUSY": Outage.BUSY,
    "53100": Outage.DISK_FULL,
    "55P03": Outage.BUSY,  # lock_timeout
    "25P03": Outage.BUSY,  # idle_in_transaction_session_timeout
    "08": Outage.AWAY,  # connection
    "53": Outage.AWAY,  # resources
    "57": Outage.AWAY,  # shutdown
}
_LOST_CONNECTION = "08006"


def outage_of(error: BaseException | None) -> Outage | None:
    if isinstance(error, OSError):
        return Outage.DISK_FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else None
    if not isinstance(error, OperationalError | InternalError):
        return None
    if isinstance(error.__cause__, sqlite3.Error):
        code = getattr(error.__cause__, "sqlite_errorname", "")
    elif (code := getattr(error.__cause__, "sqlstate", "")) is None:
        code = _LOST_CONNECTION
    return next((outage for start, outage in _OUTAGES.items() if code.startswith(start)), None)


def note_failure(error: BaseException | None) -> Outage | None:
    """Its outage, if it is one. Reading shows no full disk, so `/healthz` learns of that from the writes that fail."""
    outage = outage_of(error)
    if outage is Outage.DISK_FULL:
        if not disk_is_full():
            logger.error("The disk is full, so nothing can be saved: %s", error)
        cache.set(FULL_DISK_KEY, True, FULL_DISK_KEPT_SECONDS)
    return outage


def disk_is_full() -> bool:
    return bool(cache.get(FULL_DISK_KEY))


@contextmanager
def unless_it_cannot_be_saved() -> Iterator[None]:
    """For what a read notes on the side, such as a visit. If that cannot be saved now, the read still goes on."""
    try:
        yield
    except DatabaseError as error:
        if note_failure(error) not in (Outage.DISK_FULL, Outage.BUSY):
            raise
