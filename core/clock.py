"""The game's one source of time. The simulator and tests put their own in its place."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

_source: Callable[[], datetime] = timezone.now


def now() -> datetime:
    return _source()


@dataclass
class ManualClock:
    """Time that moves only when told."""

    time: datetime

    def __call__(self) -> datetime:
        return self.time

    def advance(self, **duration: float) -> None:
        self.time += timedelta(**duration)


@contextmanager
def manual(start: datetime) -> Iterator[ManualClock]:
    """Stop the clock at `start`, for every thread of the process."""
    global _source
    previous, clock = _source, ManualClock(start)
    _source = clock
    try:
        yield clock
    finally:
        _source = previous
