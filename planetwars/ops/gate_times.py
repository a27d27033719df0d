"""How long actions hold the gate, summed over every process of the site.

Each process counts in memory, and adds its counts to Redis once a second if there is one.
"""

import bisect
import functools
import math
import os
import threading
import time
from collections import defaultdict
from contextlib import suppress
from itertools import accumulate

from django.conf import settings
from redis import Redis, RedisError

BOUNDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, math.inf)
KEY = "planetwars:gate-times"
SUM = "sum"


class _Tally:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._unsent: defaultdict[str, float] = defaultdict(float)
        self._redis = None if settings.EMBEDDED else Redis.from_url(settings.REDIS_URL, **settings.REDIS_TIMEOUTS)
        if self._redis:
            threading.Thread(target=self._send_regularly, args=(self._redis,), name="gate times", daemon=True).start()

    def add(self, amounts: dict[str, float]) -> None:
        with self._lock:
            for field, amount in amounts.items():
                self._unsent[field] += amount

    def totals(self) -> dict[str, float]:
        if self._redis:
            return {field.decode(): float(amount) for field, amount in self._redis.hgetall(KEY).items()}  # type: ignore[union-attr]
        with self._lock:
            return dict(self._unsent)

    def _send_regularly(self, redis: Redis) -> None:
        while True:
            time.sleep(1)
            with self._lock:
                amounts, self._unsent = self._unsent, defaultdict(float)
            with suppress(RedisError), redis.pipeline() as pipeline:
                for field, amount in amounts.items():
                    pipeline.hincrbyfloat(KEY, field, amount)
                pipeline.execute()
                amounts.clear()
            self.add(amounts)


@functools.cache
def _tally(process_id: int) -> _Tally:
    """One for each process, since a forked worker does not inherit its parent's threads."""
    return _Tally()


def observe(seconds: float) -> None:
    _tally(os.getpid()).add({str(BOUNDS[bisect.bisect_left(BOUNDS, seconds)]): 1, SUM: seconds})


def histogram() -> tuple[dict[float, float], float]:
    """The number of actions that took up to each bound, and the seconds of them all. Raises if Redis is away."""
    totals = _tally(os.getpid()).totals()
    counts = accumulate(totals.get(str(bound), 0) for bound in BOUNDS)
    return dict(zip(BOUNDS, counts, strict=True)), totals.get(SUM, 0)
