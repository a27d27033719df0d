"""Work with a due time: turns, battles, clocks, research, deliveries.

A job is a row, written in the transaction that makes it necessary. Its Celery task may be lost, late or doubled, so a
handler looks at the world and does whatever is still to do.
"""

import logging
import secrets
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

from celery import current_app
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F, Q, QuerySet

from core import clock
from core.fast_queries.rows import insert_rows
from core.models import Job

logger = logging.getLogger(__name__)

Queue = Literal["default", "background"]
Handler = Callable[[int], None]
GroupHandler = Callable[[list[int]], None]

MAX_ATTEMPTS = 8
# How long a task may sit in the broker before it counts as lost.
SEND_LEASE = timedelta(seconds=10)
# What each group ahead of it in the queue adds to that.
GROUP_LEASE = timedelta(seconds=2)
SWEEP_BATCH = 200
# Enough groups for several workers, each small enough to pass the gate quickly.
FEWEST_GROUPS, LARGEST_GROUP = 8, 8


@dataclass(frozen=True)
class JobKind:
    key: str
    handler: Handler
    queue: Queue
    lease: timedelta

    def schedule(self, object_id: int, at: datetime | None = None) -> None:
        """Have the handler run at `at`, or now. This replaces any earlier time for the same object."""
        now = clock.now()
        due = at is None or at <= now
        job = Job(kind=self.key, object_id=object_id, due_at=at or now, ticket=secrets.randbits(62))
        job.leased_until = now + SEND_LEASE if due and _sending else None
        _store([job])
        if job.leased_until:
            transaction.on_commit(lambda: _send("run_job", [job.pk], self.queue))

    def schedule_all(self, object_ids: Sequence[int]) -> None:
        """Have these run now. If they are many they run in groups, in the background, where they hold up nobody."""
        size = min(len(object_ids) // FEWEST_GROUPS, LARGEST_GROUP)
        if size < 2 or not _sending:
            for object_id in object_ids:
                self.schedule(object_id)
            return
        now, ticket = clock.now(), secrets.randbits(62)
        jobs = [Job(kind=self.key, object_id=object_id, due_at=now, ticket=ticket) for object_id in object_ids]
        for place, job in enumerate(jobs):
            job.leased_until = now + SEND_LEASE + place // size * GROUP_LEASE
        _store(jobs)
        groups = [[job.pk for job in jobs[start : start + size]] for start in range(0, len(jobs), size)]
        transaction.on_commit(lambda: all(_send("run_group", [group, ticket], "background") for group in groups))

    def for_groups(self, handler: GroupHandler) -> GroupHandler:
        """Declare what does this kind's work for several objects at once, for `schedule_all`."""
        _group_handlers[self.key] = handler
        return handler

    def cancel(self, object_id: int) -> None:
        Job.objects.filter(kind=self.key, object_id=object_id).delete()


_kinds: dict[str, JobKind] = {}
_group_handlers: dict[str, GroupHandler] = {}
_sending = True


def job(key: str, *, queue: Queue = "default", lease_seconds: int = 15) -> Callable[[Handler], JobKind]:
    """Declare a handler, in a module that an app's `jobs` imports. A run that outlasts its lease counts as lost."""

    def register(handler: Handler) -> JobKind:
        _kinds[key] = JobKind(key, handler, queue, timedelta(seconds=lease_seconds))
        return _kinds[key]

    return register


def send_to_workers(enabled: bool) -> bool:
    """A process with no worker behind its broker turns this off, and leaves its jobs to a sweep or `run_due_jobs`.

    Returns the setting before.
    """
    global _sending
    before, _sending = _sending, enabled
    return before


def send_due_jobs() -> int:
    """Lease and send whatever is due or was lost. Safe to run from several schedulers at once."""
    now = clock.now()
    waiting = _due(now).filter(Q(leased_until=None) | Q(leased_until__lte=now))
    if not waiting.exists():
        return 0
    with transaction.atomic():
        jobs = list(waiting.select_for_update(skip_locked=True, no_key=True).values_list("pk", "kind")[:SWEEP_BATCH])
        Job.objects.filter(pk__in=[pk for pk, _ in jobs]).update(leased_until=now + SEND_LEASE, running=False)
    for pk, kind in jobs:
        if not _send("run_job", [pk], _kinds[kind].queue if kind in _kinds else "default"):
            break
    return len(jobs)


def release_leases() -> None:
    """For a server that knows no other worker is alive."""
    Job.objects.update(leased_until=None, running=False)


def retry(job: Job) -> None:
    """Give a job that was set aside a new round of attempts."""
    Job.objects.filter(pk=job.pk).update(set_aside=False, attempts=0, leased_until=None, running=False)


def run(job_id: int) -> None:
    """Run a job if it is due and nobody else has claimed it. A failure is retried later, then set aside."""
    now = clock.now()
    job = _due(now).filter(pk=job_id).first()
    if job is None:
        return
    this_run = Job.objects.filter(pk=job.pk, ticket=job.ticket)
    if job.attempts >= MAX_ATTEMPTS and not job.running:
        this_run.update(set_aside=True, last_error=job.last_error or "Its worker died or ran out of time.")
        return
    lease = _kinds[job.kind].lease if job.kind in _kinds else SEND_LEASE
    # Counting the attempt before the run also catches a job that kills its worker.
    if not this_run.filter(running=False).update(running=True, leased_until=now + lease, attempts=F("attempts") + 1):
        return
    try:
        _kinds[job.kind].handler(job.object_id)
    except Exception as error:
        logger.exception("Job %s failed", job)
        # An outage of the database is not this job's fault.
        attempts = job.attempts + (not isinstance(error, OperationalError | InterfaceError))
        this_run.update(
            running=False,
            attempts=attempts,
            leased_until=clock.now() + timedelta(seconds=2**attempts),
            set_aside=attempts >= MAX_ATTEMPTS,
            last_error=traceback.format_exc().replace("\0", "")[-4000:],
        )
    else:
        this_run.delete()


def run_group(job_ids: list[int], ticket: int) -> None:
    """Run those that nobody has run or scheduled anew. After a failure the sweep sends each alone."""
    group = Job.objects.filter(pk__in=job_ids, ticket=ticket)
    jobs = list(group.filter(attempts=0).order_by("pk"))
    if not jobs:
        return
    kind, group = _kinds[jobs[0].kind], group.filter(pk__in=[job.pk for job in jobs])
    if not group.filter(attempts=0).update(running=True, leased_until=clock.now() + kind.lease, attempts=1):
        return
    try:
        _group_handlers[kind.key]([job.object_id for job in jobs])
    except Exception:
        logger.exception("A group of %s jobs failed", kind.key)
        group.update(running=False, leased_until=None)
    else:
        group.delete()


def run_due_jobs() -> int:
    """Run due jobs here, oldest first, until none is left. For the simulator and tests: a failure is raised."""
    done = 0
    while job := _due(clock.now()).first():
        _kinds[job.kind].handler(job.object_id)
        Job.objects.filter(pk=job.pk, ticket=job.ticket).delete()
        done += 1
    return done


def _due(now: datetime) -> QuerySet[Job]:
    return Job.objects.filter(set_aside=False, due_at__lte=now).order_by("due_at", "pk")


def _store(jobs: list[Job]) -> None:
    renewed = ["due_at", "ticket", "leased_until", "running", "attempts", "set_aside"]
    insert_rows(jobs, unique=["kind", "object_id"], renew=renewed)


def _send(task: str, arguments: list[Any], queue: Queue) -> bool:
    try:
        current_app.send_task(f"core.tasks.{task}", args=arguments, queue=queue, retry=False, ignore_result=True)
    except Exception as error:
        logger.warning("The broker did not take job %s, so the sweep will: %s", arguments[0], error)
        return False
    return True
