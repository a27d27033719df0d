from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import OperationalError, transaction

from core.actions import jobs
from core.models import Job


class WorkerKilled(BaseException):
    """Nothing in the worker gets to handle it."""


@pytest.fixture
def broker(time, monkeypatch):
    """Stands in for Celery: it collects the ids that are sent, or fails while `down`."""
    broker = SimpleNamespace(sent=[], down=False)

    def send_task(name, args, **options):
        if broker.down:
            raise ConnectionError("The broker is away.")
        broker.sent += args

    monkeypatch.setattr(jobs, "current_app", SimpleNamespace(send_task=send_task))
    jobs.send_to_workers(True)
    return broker


@pytest.fixture
def chore(broker, monkeypatch):
    """A kind of job that notes its runs, and then does `chore.also()`."""
    monkeypatch.setattr(jobs, "_kinds", {})
    chore = SimpleNamespace(runs=[], also=lambda: None)

    def handler(object_id):
        chore.runs.append(object_id)
        chore.also()

    chore.kind = jobs.job("chore", lease_seconds=30)(handler)
    return chore


def raising(error):
    def fail():
        raise error

    return fail


def sweep_and_work(broker):
    jobs.send_due_jobs()
    while broker.sent:
        jobs.run(broker.sent.pop(0))


def test_a_due_job_is_sent_on_commit_and_not_after_a_rollback(chore, broker, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        with transaction.atomic():
            chore.kind.schedule(1)
            transaction.set_rollback(True)
        chore.kind.schedule(2)
        assert broker.sent == []
    assert broker.sent == [Job.objects.get(object_id=2).pk]
    assert jobs.send_due_jobs() == 0


def test_a_job_waits_for_its_latest_time(chore, broker, time):
    chore.kind.schedule(1, time() + timedelta(seconds=5))
    chore.kind.schedule(1, time() + timedelta(seconds=60))
    time.advance(seconds=59)
    jobs.run(Job.objects.get().pk)
    sweep_and_work(broker)
    assert chore.runs == []
    time.advance(seconds=1)
    sweep_and_work(broker)
    assert (chore.runs, Job.objects.count()) == ([1], 0)


def test_a_cancelled_job_does_not_run(chore):
    chore.kind.schedule(1)
    job_id = Job.objects.get().pk
    chore.kind.cancel(1)
    jobs.run(job_id)
    assert chore.runs == []


def test_a_lost_task_is_sent_again_when_its_lease_ends(chore, broker, time, django_capture_on_commit_callbacks):
    broker.down = True
    with django_capture_on_commit_callbacks(execute=True):
        chore.kind.schedule(1)
    broker.down = False
    sweep_and_work(broker)
    assert chore.runs == []
    time.time += jobs.SEND_LEASE
    assert [jobs.send_due_jobs(), jobs.send_due_jobs()] == [1, 0]
    sweep_and_work(broker)
    assert chore.runs == [1]


def test_a_task_that_comes_twice_runs_once(chore):
    chore.kind.schedule(1)
    job_id = Job.objects.get().pk
    chore.also = lambda: jobs.run(job_id)
    jobs.run(job_id)
    jobs.run(job_id)
    assert chore.runs == [1]


def test_a_job_scheduled_anew_during_its_run_survives_that_run(chore, broker, time):
    chore.kind.schedule(1)
    chore.also = lambda: chore.kind.schedule(1, time() + timedelta(minutes=1))
    jobs.run(Job.objects.get().pk)
    job = Job.objects.get()
    assert (job.due_at, job.running, job.attempts) == (time() + timedelta(minutes=1), False, 0)


def test_a_killed_workers_job_runs_again_after_the_lease(chore, broker, time):
    chore.kind.schedule(1)
    chore.also = raising(WorkerKilled())
    with pytest.raises(WorkerKilled):
        jobs.run(Job.objects.get().pk)
    chore.also = lambda: None
    time.advance(seconds=29)
    sweep_and_work(broker)
    assert chore.runs == [1]
    time.advance(seconds=1)
    sweep_and_work(broker)
    assert (chore.runs, Job.objects.count()) == ([1, 1], 0)


@pytest.mark.parametrize("error", [ValueError("broken\0"), WorkerKilled()], ids=["fails", "kills its worker"])
def test_a_job_that_never_succeeds_is_set_aside_until_it_is_retried(chore, broker, time, error):
    chore.kind.schedule(1)
    chore.also = raising(error)
    for _ in range(jobs.MAX_ATTEMPTS + 3):
        time.advance(hours=1)
        try:
            sweep_and_work(broker)
        except WorkerKilled:
            continue
    job = Job.objects.get()
    assert job.set_aside
    assert job.last_error
    assert len(chore.runs) == jobs.MAX_ATTEMPTS

    chore.also = lambda: None
    chore.kind.schedule(2)
    time.advance(hours=1)
    sweep_and_work(broker)
    assert chore.runs[jobs.MAX_ATTEMPTS :] == [2]
    jobs.retry(job)
    sweep_and_work(broker)
    assert (chore.runs[-1], Job.objects.count()) == (1, 0)


def test_a_failed_job_backs_off(chore, broker, time):
    chore.kind.schedule(1)
    chore.also = raising(ValueError())
    jobs.run(Job.objects.get().pk)
    for _ in range(6):
        time.advance(seconds=1)
        sweep_and_work(broker)
    assert len(chore.runs) == 3


def test_an_outage_of_the_database_never_sets_a_job_aside(chore, broker, time):
    chore.kind.schedule(1)
    chore.also = raising(OperationalError())
    for _ in range(jobs.MAX_ATTEMPTS + 2):
        time.advance(hours=1)
        sweep_and_work(broker)
    assert len(chore.runs) == jobs.MAX_ATTEMPTS + 2


def test_the_sweep_leaves_nothing_leased_longer_than_a_lease_when_the_broker_is_down(chore, broker, time):
    for object_id in (1, 2):
        chore.kind.schedule(object_id, time() + timedelta(seconds=object_id))
    time.advance(seconds=2)
    broker.down = True
    jobs.send_due_jobs()
    broker.down = False
    time.time += jobs.SEND_LEASE
    sweep_and_work(broker)
    assert chore.runs == [1, 2]
