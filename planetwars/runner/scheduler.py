"""Celery's beat, in a thread. It keeps no state, so any number may run."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery import beat

from core.processes.status import waiting_tasks
from planetwars.celery import SWEEP, app

logger = logging.getLogger(__name__)


class _Scheduler(beat.Scheduler):
    producer: Any = None  # Beat's own connection waits longer and longer for a broker that is away.

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        queue = entry.options["queue"]
        try:
            if queue != SWEEP or not waiting_tasks(SWEEP):  # With no worker, sweeps must not pile up.
                app.send_task(entry.task, queue=queue)
        except Exception:
            logger.exception("Cannot send the %s", entry.name)


@contextmanager
def running_scheduler() -> Iterator[threading.Thread]:
    stopping = threading.Event()
    scheduler = _Scheduler(app, max_interval=1)

    def run() -> None:
        for entry in scheduler.schedule.values():  # Beat would wait a whole interval for the first run.
            scheduler.apply_entry(entry)
        while not stopping.is_set():
            stopping.wait(max(scheduler.tick() or 0, 0))

    thread = threading.Thread(target=run, name="scheduler", daemon=True)
    thread.start()
    try:
        yield thread
    finally:
        stopping.set()
        thread.join()
