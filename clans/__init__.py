"""Players, clans and treaties."""

import core.moved  # noqa: F401 - old import paths
