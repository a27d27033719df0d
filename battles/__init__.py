"""The battle room, the autohost, battles and their results."""

import core.moved  # noqa: F401 - old import paths
