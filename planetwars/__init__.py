"""Wiring and operations: settings, routes, the server's processes, health, backups."""

import core.moved  # noqa: F401 - old import paths
