"""`serve` as a user runs it: a process of its own, on SQLite."""

import os
import re
import socket
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest
import requests
from django.core.management import CommandError
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from core.processes.site_setup import prepare_home
from planetwars.runner.site import require_redis
from planetwars.runner.web import adopt_address, listen
from tests.support.site import wait_until

pytestmark = pytest.mark.standalone

SERVICE_RESTART = 1012


def test_a_site_outlives_kill_9_and_stops_cleanly(start_site, tmp_path):
    home = tmp_path / "home"
    first = start_site("serve", "--port", 0).wait_until_healthy()
    port = urlsplit(first.url).port
    assert requests.get(re.search(r"works once: (\S+)", first.output)[1], timeout=60).status_code == 200
    key = (home / "secret_key").read_text()
    assert (home / "secret_key").stat().st_mode & 0o077 == 0

    rival = start_site("serve", "--port", 0)
    assert rival.wait() == 1
    assert rival.output.startswith(f"CommandError: Another PlanetWars server is using {home}.")

    first.process.kill()
    first.wait()
    with closing(sqlite3.connect(home / "planetwars.sqlite3", isolation_level=None)) as database:
        # A job that the dead server had in hand, with a lease that would outlast this test.
        database.execute(
            "INSERT INTO core_job (kind, object_id, due_at, ticket, leased_until, running, attempts, last_error,"
            " set_aside) VALUES ('probe', 1, '2000-01-01', 1, '2999-01-01', 1, 8, '', 0)"
        )
        second = start_site("serve", "--port", port).wait_until_healthy()
        wait_until(lambda: database.execute("SELECT 1 FROM core_job WHERE set_aside").fetchall(), what="the sweep")
    assert (home / "secret_key").read_text() == key

    with (
        connect(f"ws://127.0.0.1:{port}/ws/events/") as listener,
        socket.create_connection(("127.0.0.1", port), timeout=60) as client,
    ):
        listener.recv(timeout=60)
        client.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\nExpect: 100-continue\r\n\r\n")
        assert client.recv(100).startswith(b"HTTP/1.1 100")
        second.press_ctrl_c()
        with pytest.raises(ConnectionClosed) as closed:
            listener.recv(timeout=60)
        client.sendall(b"{}")  # The server has begun to stop, and still answers the request that it had in hand.
        assert client.recv(100).startswith(b"HTTP/1.1 200")
    assert closed.value.rcvd.code == SERVICE_RESTART
    assert second.wait() == 0
    assert "Traceback" not in second.output


def test_a_taken_port_is_named_before_anything_is_written(start_site, tmp_path):
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        site = start_site("serve", "--port", port)
        assert site.wait() == 1
    assert site.output.startswith(f"CommandError: Port {port} is already in use.")
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize("port", [-1, 70_000])
def test_an_impossible_port_is_refused(port):
    with pytest.raises(CommandError, match=f"There is no port {port}"):
        listen("127.0.0.1", port)


def test_a_read_only_data_folder_is_named(settings, tmp_path):
    settings.HOME = tmp_path / "locked" / "home"
    if os.geteuid() == 0:  # Permissions do not stop root, but a file in the way does.
        settings.HOME.parent.touch()
    else:
        settings.HOME.parent.mkdir(mode=0o500)
    with pytest.raises(CommandError, match=r"Cannot write to the data folder .*locked.*PLANETWARS_HOME"):
        prepare_home()


def test_a_process_that_lost_the_race_for_the_key_adopts_the_stored_one(settings, tmp_path):
    settings.HOME, settings.SECRET_KEY_FILE, settings.SECRET_KEY = tmp_path, tmp_path / "secret_key", "mine"
    settings.SECRET_KEY_FILE.write_text("theirs")
    prepare_home()
    assert settings.SECRET_KEY == "theirs"


def test_links_name_the_port_that_the_site_listens_on(settings):
    settings.SITE_URL, settings.ALLOWED_HOSTS = "", []
    with listen("127.0.0.1", 0) as listener:
        adopt_address(listener)
        assert urlsplit(settings.SITE_URL).port == listener.getsockname()[1]
    assert settings.ALLOWED_HOSTS == ["127.0.0.1"]


def test_a_role_by_itself_needs_redis():
    with pytest.raises(CommandError, match="Set REDIS_URL"):
        require_redis("worker")
