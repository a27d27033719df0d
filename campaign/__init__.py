"""The galaxy, the ledger, influence, structures, ships, research and victory."""

import core.moved  # noqa: F401 - old import paths
