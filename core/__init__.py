"""What every app stands on."""

from core import moved  # noqa: F401 - old import paths
