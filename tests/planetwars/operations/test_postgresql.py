"""Waiting, restarts and TLS, on a PostgreSQL of the tests' own and through PgBouncer."""

import re
import shutil
import threading
from contextlib import closing, contextmanager

import psycopg
import pytest
from django.db import Error, connection, connections, transaction
from django.db.utils import ConnectionHandler

from core.actions.snapshot import snapshot
from core.processes.locks import migration_lock
from core.processes.outages import Outage, outage_of
from tests.support.certificates import authority_file
from tests.support.proxies import PgBouncer
from tests.support.site import ROOT, wait_until

pytestmark = [pytest.mark.postgres, pytest.mark.proxies]

TIMEOUTS = "SELECT current_setting('lock_timeout'), current_setting('idle_in_transaction_session_timeout')"


@pytest.fixture(scope="module")
def bouncer(postgres):
    with PgBouncer(postgres) as proxy:
        yield proxy


@pytest.fixture(autouse=True)
def _as_in_production(settings, django_db_blocker):
    settings.LOCK_SECONDS, settings.STALL_SECONDS = 5, 30
    with django_db_blocker.unblock():
        yield


@pytest.fixture(params=["postgres", "bouncer"])
def server(request):
    return request.getfixturevalue(request.param)


@contextmanager
def connected(server, **options):
    """Make it this thread's database."""
    details = {"NAME": "postgres", "USER": "postgres", "HOST": "127.0.0.1", "PORT": server.port, "OPTIONS": options}
    own = ConnectionHandler({"default": {"ENGINE": "core.postgresql", **details}}).create_connection("default")
    usual = connections["default"]
    connections["default"] = own
    try:
        with closing(own):
            yield own
    finally:
        connections["default"] = usual


def ask(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchone()


def test_only_migrations_and_snapshots_have_no_timeouts(server):
    with connected(server):
        with migration_lock(), transaction.atomic():
            assert ask(TIMEOUTS) == ("0", "0")
        with snapshot():
            assert ask(TIMEOUTS) == ("0", "0")
        with transaction.atomic():
            assert ask(TIMEOUTS) == ("5s", "30s")


def test_a_lone_statement_has_the_timeouts_too(postgres):
    with connected(postgres):
        assert ask(TIMEOUTS) == ("5s", "30s")
        with migration_lock():
            assert ask(TIMEOUTS) == ("0", "0")
        assert ask(TIMEOUTS) == ("5s", "30s")


def test_a_process_that_stalls_loses_its_locks(postgres, settings):
    settings.STALL_SECONDS = 1
    with connected(postgres), psycopg.connect(postgres.url) as other:
        with pytest.raises(Error) as caught, transaction.atomic():
            ask("SELECT pg_advisory_xact_lock(1)")
            other.execute("SELECT pg_advisory_xact_lock(1)")
            ask("SELECT 1")
        assert outage_of(caught.value) in (Outage.BUSY, Outage.AWAY)  # The reason races with the socket's end.
        assert ask("SELECT 1") == (1,)


def test_the_migration_lock_is_held_and_given_back(server, caplog, monkeypatch):
    def migrate():
        with connected(server), migration_lock():
            order.append("second")

    monkeypatch.setattr("core.processes.locks.SILENT_TRIES", 2)
    order, second = [], threading.Thread(target=migrate, daemon=True)
    with connected(server), migration_lock():
        second.start()
        wait_until(lambda: "Waiting for another process" in caplog.text)
        order.append("first")
    second.join(60)
    assert order == ["first", "second"]


def test_long_results_are_read_whole(server):
    def count_in_chunks():
        with connection.chunked_cursor() as cursor:
            cursor.execute("SELECT generate_series(1, 10)")
            return sum(map(len, iter(lambda: cursor.fetchmany(3), [])))

    with connected(server):
        assert count_in_chunks() == 10
        with snapshot():
            assert count_in_chunks() == 10


def test_after_a_restart_the_first_request_gets_a_live_connection(postgres):
    with connected(postgres, pool={"min_size": 12, "timeout": 3}) as own:
        try:
            own.pool.open(wait=True)
            postgres.stop()
            postgres.start()
            assert ask("SELECT 1") == (1,)
        finally:
            own.close()
            own.close_pool()


def test_each_unit_lets_the_client_find_its_certificates(postgres, tmp_path, monkeypatch):
    for unit in (ROOT / "deploy/systemd").iterdir():
        assert re.search(
            "^StateDirectory=planetwars$.*^Environment=HOME=/var/lib/planetwars$", unit.read_text(), re.M | re.S
        )
    monkeypatch.setenv("HOME", str(tmp_path))
    with pytest.raises(Error, match="root certificate"), connected(postgres, sslmode="verify-full"):
        ask("SELECT 1")
    (tmp_path / ".postgresql").mkdir()
    shutil.copy(authority_file(), tmp_path / ".postgresql/root.crt")
    with connected(postgres, sslmode="verify-full"):
        assert ask("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()") == (True,)
