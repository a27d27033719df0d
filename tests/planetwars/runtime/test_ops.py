import json
import logging
import sys
from datetime import timedelta

import pytest
import redis
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from core import clock
from core.actions.gate import ALWAYS, action
from core.models import Job
from planetwars.ops.logs import JsonFormatter, OutageFilter
from planetwars.sweep.tasks import record_heartbeat

pytestmark = pytest.mark.django_db


@pytest.fixture
def scrape(client, settings):
    settings.METRICS_TOKEN = "for-prometheus"

    def samples():
        text = client.get("/metrics", headers={"authorization": "Bearer for-prometheus"}).text
        found = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
        return {" ".join([sample.name, *sample.labels.values()]): sample.value for sample in found}

    return samples


def test_health_follows_the_scheduler(client):
    assert client.get("/healthz").status_code == 503
    with clock.manual(timezone.now()) as time:
        record_heartbeat()
        assert client.get("/healthz").status_code == 200
        time.advance(seconds=16)
        response = client.get("/healthz")
    assert (response.status_code, response.json()) == (503, {"database": True, "broker": True, "scheduler": False})


@pytest.mark.parametrize(("token", "offered"), [("", ""), ("", "Bearer "), ("right", "Bearer wrong"), ("right", "ü")])
def test_metrics_are_not_public(client, settings, token, offered):
    settings.METRICS_TOKEN = token
    assert client.get("/metrics", headers={"authorization": offered}).status_code == 403


def test_metrics_count_work_that_is_due(scrape):
    with clock.manual(timezone.now()):
        for number, (seconds, set_aside) in enumerate([(-40, False), (-5, False), (60, False), (-900, True)]):
            due_at = clock.now() + timedelta(seconds=seconds)
            Job.objects.create(kind="probe", object_id=number, due_at=due_at, ticket=0, set_aside=set_aside)
        samples = scrape()
    assert [samples[f"planetwars_{name}"] for name in ("jobs_due", "jobs_set_aside", "job_wait_seconds")] == [2, 1, 40]
    assert "planetwars_queue_depth background" in samples


def test_metrics_say_how_late_the_turn_is(scrape, world, time):
    assert scrape()["planetwars_turn_lag_seconds"] == 0
    time.time = world.season.next_turn_at + timedelta(seconds=7)
    assert scrape()["planetwars_turn_lag_seconds"] == 7


def test_metrics_count_trips_through_the_gate(scrape):
    before = scrape()
    action(when=ALWAYS)(lambda: None)()
    after = scrape()
    assert after["planetwars_gate_seconds_count"] == before["planetwars_gate_seconds_count"] + 1
    assert after["planetwars_gate_seconds_sum"] > before["planetwars_gate_seconds_sum"]


def record_of(error):
    try:
        raise error
    except Exception:
        return logging.LogRecord("planetwars", logging.ERROR, "", 0, "Failed for %s", ("a\nb",), sys.exc_info())


def test_a_log_entry_is_one_line_of_json():
    line = JsonFormatter().format(record_of(KeyError("planet")))
    assert "\n" not in line
    assert json.loads(line)["message"] == "Failed for a\nb"
    assert "KeyError" in json.loads(line)["traceback"]


def test_an_outage_is_logged_once_and_a_bug_each_time():
    errors = [redis.ConnectionError(), redis.ConnectionError(), KeyError(), KeyError()]
    outages = OutageFilter()
    assert [outages.filter(record_of(error)) for error in errors] == [True, False, True, True]
