"""The real Celery worker and beat, inside the test's process."""

import threading
from datetime import timedelta

import pytest

from core import clock
from core.actions import jobs
from core.models import Job
from core.processes.status import waiting_tasks
from planetwars.celery import BACKGROUND, SWEEP, app
from planetwars.runner.scheduler import running_scheduler
from planetwars.runner.worker import THREADS_BY_QUEUE, running_worker
from tests.support.site import wait_until


@pytest.fixture(autouse=True)
def _own_jobs(monkeypatch):
    monkeypatch.setattr(jobs, "_kinds", dict(jobs._kinds))
    app.control.purge()


def test_a_backlog_in_the_background_holds_up_neither_the_sweep_nor_a_turn(live_site):
    released, turn_ran = threading.Event(), threading.Event()
    odds = jobs.job("slow odds", queue=BACKGROUND, lease_seconds=300)(lambda _: released.wait(120))
    turn = jobs.job("prompt turn")(lambda _: turn_ran.set())
    try:
        for number in range(20):
            odds.schedule(number)
        wait_until(lambda: Job.objects.filter(running=True).count() == THREADS_BY_QUEUE[BACKGROUND])
        turn.schedule(1, clock.now() + timedelta(milliseconds=50))
        assert turn_ran.wait(60)
    finally:
        released.set()
    wait_until(lambda: not Job.objects.exists())


def test_stopping_waits_for_the_task_in_hand(transactional_db):
    started, stopping = threading.Event(), threading.Timer(0.3, lambda: None)

    @jobs.job("long battle")
    def battle(_):
        stopping.start()
        started.set()
        stopping.join()

    with running_worker():
        battle.schedule(1)
        assert started.wait(60)
    assert not Job.objects.exists()


def test_sweeps_do_not_pile_up_without_a_worker():
    for _ in range(3):
        with running_scheduler():
            pass
    assert waiting_tasks(SWEEP) == 1
    assert waiting_tasks(BACKGROUND) == 3
