"""What the markers `postgres`, `redis`, `browser`, `proxies` and `small_disk` ask of the machine."""

import os
import shutil
import subprocess
from pathlib import Path

from django.db import connection

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
MAC_CHROME = Path("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
OWN_MOUNTS = ("unshare", "--map-root-user", "--mount")


def find_chromium():
    if chosen := os.environ.get("CHROMIUM"):
        return shutil.which(chosen)
    return next(filter(None, map(shutil.which, (*CHROMIUM_NAMES, MAC_CHROME))), None)


def has_proxies():
    return all(shutil.which(name) or shutil.which(name, path="/usr/sbin") for name in ("nginx", "pgbouncer"))


def can_mount():
    return shutil.which("unshare") and subprocess.run([*OWN_MOUNTS, "true"], capture_output=True).returncode == 0


def missing_needs():
    """Maps each marker that this run cannot serve to the reason."""
    needs = {
        "postgres": (connection.vendor == "postgresql", "needs PostgreSQL: set DATABASE_URL"),
        "redis": (os.environ.get("REDIS_URL"), "needs Redis: set REDIS_URL"),
        "browser": (find_chromium(), "needs Chromium: put it on PATH or set CHROMIUM"),
        "proxies": (has_proxies(), "needs nginx and PgBouncer on PATH"),
        "small_disk": (can_mount(), "needs Linux, with user namespaces allowed"),
    }
    return {marker: reason for marker, (present, reason) in needs.items() if not present}
