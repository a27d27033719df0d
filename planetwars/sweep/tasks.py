"""The two tasks that the scheduler sends."""

import time

from celery import shared_task
from django.contrib.auth.models import AnonymousUser
from django.core.management import call_command

from battles.services.old_practice import forget_old_practice
from battles.services.stopped_time import make_up_for_outage
from core import clock
from core.actions.idempotency import forget_old_keys
from core.actions.jobs import send_due_jobs
from core.events import latest_event_id
from core.events.push import push
from core.models import Heartbeat
from core.processes.status import HEARTBEAT
from notifications.inbox import forget_old_notifications
from organiser.uploads import forget_old_uploads

REST_SECONDS = 0.25

_rested_at = 0.0
_announced = 0


@shared_task
def sweep() -> None:
    """Send whatever is due or was lost. Sweeps that queued up behind a slow one have nothing to add."""
    global _rested_at
    if time.monotonic() < _rested_at:
        return
    try:
        make_up_for_outage()
        send_due_jobs()
        record_heartbeat()
        _announce_news()
    finally:
        _rested_at = time.monotonic() + REST_SECONDS


@shared_task
def tidy_up() -> None:
    forget_old_keys()
    forget_old_notifications()
    forget_old_practice()
    forget_old_uploads()
    call_command("clearsessions")


def record_heartbeat() -> None:
    beat = Heartbeat(name=HEARTBEAT, seen_at=clock.now())
    Heartbeat.objects.bulk_create([beat], update_conflicts=True, unique_fields=["name"], update_fields=["seen_at"])


def _announce_news() -> None:
    """Stand in for pushes that went nowhere, such as a command's beside an embedded server."""
    global _announced
    latest = latest_event_id(AnonymousUser())
    if latest != _announced:
        _announced = latest
        push("events.public", {"type": "news", "latest": latest})
