"""One sender at a time for each mailbox and webhook, and the pauses between tries.

New events set an outlet's job to "now" again and again, so the time before which nothing may be sent is a column.
"""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet

from accounts.smtp import FIRST_RETRY, LONGEST_RETRY
from core import clock
from core.actions.jobs import JobKind

LEASE_SECONDS = 90
MOST_FAILURES = 12


def claim(outlet: QuerySet[Any], timer: JobKind) -> bool:
    """Take the right to send. If it is too early or another sender has it, the timer looks again later."""
    now = clock.now()
    if outlet.filter(not_before__lte=now).update(not_before=now + timedelta(seconds=LEASE_SECONDS)):
        return True
    for pk, not_before in outlet.values_list("pk", "not_before"):
        timer.schedule(pk, not_before)
    return False


def release(outlet: QuerySet[Any], timer: JobKind, pause: timedelta, *, waiting: QuerySet[Any]) -> None:
    """Give the right back, and come again after the pause if anything is still waiting."""
    resume_at = clock.now() + pause
    outlet.update(not_before=resume_at)
    if waiting.exists():
        for pk in outlet.values_list("pk", flat=True):
            timer.schedule(pk, resume_at)


def backoff(failures: int) -> timedelta:
    return min(FIRST_RETRY * 2 ** (failures - 1), LONGEST_RETRY)
