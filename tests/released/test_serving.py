"""The upgrade as an operator does it: `serve` on the old data folder, by the real clock and so after a long outage."""

import sqlite3
from contextlib import closing

import pytest
import requests

from tests.support.site import wait_until

pytestmark = pytest.mark.standalone


def test_the_server_starts_on_a_released_data_folder_and_works_off_its_queue(release, start_site, tmp_path):
    release.unpack_data_folder(tmp_path / "home")
    server = start_site("serve", "--port", 0).wait_until_healthy()

    account = {"username": "ada", "password": release.facts.password}
    assert requests.post(f"{server.url}/api/v1/tokens/", json=account, timeout=60).status_code == 201

    with closing(sqlite3.connect(tmp_path / "home" / "planetwars.sqlite3", timeout=30)) as database:
        waiting = "SELECT 1 FROM core_job WHERE kind = 'letter'"
        wait_until(lambda: not database.execute(waiting).fetchall(), what="the queued email")

    server.press_ctrl_c()
    assert server.wait() == 0
    assert "Traceback" not in server.output
    audit = start_site("audit")
    assert audit.wait() == 0, audit.output
