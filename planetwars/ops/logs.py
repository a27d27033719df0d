"""Log formatting. The settings import this before any app is loaded."""

import json
import logging
import time
from datetime import UTC, datetime

OUTAGE_PACKAGES = ("redis.", "kombu.", "psycopg", "django.db.")
OUTAGE_ERRORS = {"ConnectionError", "TimeoutError", "OperationalError", "InterfaceError"}
QUIET_SECONDS = 10


class JsonFormatter(logging.Formatter):
    """One object a line. A record's `extra={"facts": {...}}` become fields."""

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": record.getMessage(),
            **getattr(record, "facts", {}),
        }
        if record.exc_info:
            entry["traceback"] = self.formatException(record.exc_info)
        return json.dumps(entry, default=str)


class OutageFilter(logging.Filter):
    """While Redis or the database is away everything fails at once: let each logger say so only now and then."""

    def __init__(self) -> None:
        super().__init__()
        self._quiet_until: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        kind = type(record.exc_info[1]) if record.exc_info else None
        if not kind or kind.__name__ not in OUTAGE_ERRORS or not kind.__module__.startswith(OUTAGE_PACKAGES):
            return True
        if time.monotonic() < self._quiet_until.get(record.name, 0):
            return False
        self._quiet_until[record.name] = time.monotonic() + QUIET_SECONDS
        return True
