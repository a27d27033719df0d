"""The roles as separate processes, on a PostgreSQL and a Redis of the test's own."""

import json
import signal

import psycopg
import pytest
import redis
import requests
from websockets.sync.client import connect

from tests.support.services import Postgres, Redis
from tests.support.site import wait_until

pytestmark = [pytest.mark.postgres, pytest.mark.redis]

TOKEN = "for-prometheus"


def health(site):
    return requests.get(f"{site.url}/healthz", timeout=60).json()


def metrics(site):
    text = requests.get(f"{site.url}/metrics", headers={"Authorization": f"Bearer {TOKEN}"}, timeout=60).text
    return {name: float(value) for name, value in (line.split() for line in text.splitlines() if line[0] != "#")}


def add_public_event(database):
    with psycopg.connect(database.url) as connection:
        return connection.execute(
            "INSERT INTO core_event (turn, kind, params, audience, audience_id, created_at)"
            " VALUES (0, 'probe', '{}', 'public', 0, now()) RETURNING id"
        ).fetchone()[0]


def test_replicas_start_together_and_outlive_their_services(start_site):
    with Postgres(durable=False) as database, Redis() as broker:
        environment = {"DATABASE_URL": database.url, "REDIS_URL": broker.url, "PLANETWARS_METRICS_TOKEN": TOKEN}
        webs = [start_site("web", "--port", 0, **environment) for _ in range(2)]
        scheduler = start_site("scheduler", **environment)
        for web in webs:
            assert health(web) == {"database": True, "broker": True, "scheduler": False}
        with psycopg.connect(database.url) as connection:
            migrations = connection.execute("SELECT app, name FROM django_migrations").fetchall()
        assert len(migrations) == len(set(migrations)) > 0

        # The scheduler has ticked all through the migration with no worker, and left one sweep.
        assert wait_until(lambda: metrics(webs[0])['planetwars_queue_depth{queue="sweep"}']) == 1
        worker = start_site("worker", "--processes", 1, **environment)
        webs[0].wait_until_healthy()

        with connect(webs[1].url.replace("http", "ws") + "/ws/events/") as listener:
            assert json.loads(listener.recv(timeout=60)) == {"latest": 0}
            broker.kill()
            assert health(webs[0])["broker"] is False
            assert requests.get(f"{webs[0].url}/static/css/base.css", timeout=60).ok
            database.stop()
            assert health(webs[0])["database"] is False

            database.start()
            broker.start()
            with redis.Redis.from_url(broker.url) as client:
                wait_until(lambda: client.pubsub_channels("*events.public"), what="the socket's subscription")
            latest = add_public_event(database)
            assert json.loads(listener.recv(timeout=60)) == {"latest": latest}
        webs[0].wait_until_healthy()

        everything = [*webs, worker, scheduler]
        for site in everything:
            site.process.send_signal(signal.SIGTERM)
        assert [site.wait() for site in everything] == [0] * len(everything)
    logged = [json.loads(line) for line in webs[0].output.splitlines() if line.startswith("{")]
    assert any(entry.get("route") == "/healthz" and entry["status"] == 503 for entry in logged)
