"""Python's defaults suit a short script. These suit a process that serves for weeks."""

import gc
import sys

# A turn makes a hundred thousand objects, and by default Python looks for garbage after every 700.
OBJECTS_BETWEEN_COLLECTIONS = 50_000
# A thread gives up the interpreter at every query, even inside the gate, and waits this long to get it back.
SWITCH_SECONDS = 0.001


def settle_interpreter() -> None:
    """Call it once the process has started."""
    gc.freeze()  # What start-up built stays for good, so collections need not walk it.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    sys.setswitchinterval(SWITCH_SECONDS)
