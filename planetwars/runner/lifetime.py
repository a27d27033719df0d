"""Keeps a server's parts running until it is told to stop."""

import os
import signal
import sys
import time
from collections.abc import Sequence
from threading import Thread

from django.core.management import CommandError


class Lifetime:
    """From its creation, Ctrl-C or SIGTERM asks for a clean stop, and a second one ends the process at once."""

    def __init__(self) -> None:
        self._stopping = False
        self._asked_at = 0.0
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._on_signal)

    def wait(self, parts: Sequence[Thread]) -> None:
        while not self._stopping:
            for part in parts:
                if not part.is_alive():  # Half a site is worse than one that its supervisor restarts.
                    raise CommandError(f"The {part.name} stopped unexpectedly; the log above says why.")
            time.sleep(0.1)
        print("Stopping once the work in hand is done.", file=sys.stderr)

    def _on_signal(self, number: int, frame: object) -> None:
        # Launchers such as `uv run` pass on a signal that the terminal has delivered already.
        if self._stopping and time.monotonic() - self._asked_at > 0.5:
            os._exit(128 + number)
        self._stopping, self._asked_at = True, time.monotonic()
