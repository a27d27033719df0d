"""What the markers `postgres`, `redis` and `browser` ask of the machine."""

import os
import shutil
from pathlib import Path

from django.db import connection

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
MAC_CHROME = Path("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")


def find_chromium():
    if chosen := os.environ.get("CHROMIUM"):
        return shutil.which(chosen)
    return next(filter(None, map(shutil.which, (*CHROMIUM_NAMES, MAC_CHROME))), None)


def missing_needs():
    """Maps each marker that this run cannot serve to the reason."""
    needs = {
        "postgres": (connection.vendor == "postgresql", "needs PostgreSQL: set DATABASE_URL"),
        "redis": (os.environ.get("REDIS_URL"), "needs Redis: set REDIS_URL"),
        "browser": (find_chromium(), "needs Chromium: put it on PATH or set CHROMIUM"),
    }
    return {marker: reason for marker, (present, reason) in needs.items() if not present}
