"""How the site is doing, for `/healthz`, `/metrics` and the admin's status page."""

import logging
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from celery import current_app
from django.db import Error as DatabaseError
from django.db.models import Count, Min, Q
from kombu.exceptions import KombuError
from redis import RedisError

from core import clock
from core.actions.gate import read_season
from core.actions.queues import QUEUES
from core.models import Heartbeat, Job, Season
from core.processes.outages import disk_is_full

logger = logging.getLogger(__name__)

HEARTBEAT = "scheduler"
SILENCE_ALLOWED = timedelta(seconds=15)


@dataclass(frozen=True)
class Health:
    database: bool
    broker: bool
    scheduler: bool

    @property
    def ok(self) -> bool:
        return self.database and self.broker and self.scheduler


@dataclass(frozen=True)
class Backlog:
    """Jobs whose time has come, whether they wait in the broker, in a worker or nowhere at all."""

    due: int
    set_aside: int
    longest_wait: timedelta


def health() -> Health:
    """The database is well if it reads and has room, the scheduler if a worker has lately run one of its sweeps."""
    try:
        database, silence = not disk_is_full(), scheduler_silence()
    except DatabaseError:
        logger.exception("The database does not answer")
        database, silence = False, None
    scheduler = silence is not None and silence < SILENCE_ALLOWED
    return Health(database=database, broker=queue_depths() is not None, scheduler=scheduler)


def scheduler_silence() -> timedelta | None:
    """The time since the last sweep, or None if there has been none."""
    beat = Heartbeat.objects.filter(name=HEARTBEAT).first()
    return clock.now() - beat.seen_at if beat else None


def queue_depths() -> dict[str, int] | None:
    """The tasks in each of the broker's queues, or None if it does not answer."""
    try:
        return {queue: waiting_tasks(queue) for queue in QUEUES}
    except (KombuError, RedisError, OSError):
        logger.exception("The broker does not answer")
        return None


def backlog() -> Backlog:
    now = clock.now()
    live = Q(set_aside=False)
    found = Job.objects.filter(due_at__lte=now).aggregate(
        due=Count("pk", filter=live), aside=Count("pk", filter=~live), oldest=Min("due_at", filter=live)
    )
    return Backlog(due=found["due"], set_aside=found["aside"], longest_wait=now - (found["oldest"] or now))


def turn_lag() -> timedelta:
    """How long the next turn is overdue."""
    season = read_season()
    if season is None or season.status != Season.Status.RUNNING or season.next_turn_at is None:
        return timedelta()
    return max(clock.now() - season.next_turn_at, timedelta())


def waiting_tasks(queue: str) -> int:
    """How many tasks the broker holds in a queue. Raises if the broker is away."""
    connections: Any = current_app.pool  # The type stubs take it for a pool of producers.
    with connections.acquire(block=True) as connection:
        return connection.default_channel.queue_declare(queue).message_count
