"""Real sites for tests: one inside the test process, and any number as processes of their own."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import requests
from django.test import Client

ROOT = Path(__file__).resolve().parents[2]


def wait_until(condition, seconds=60, what="the condition"):
    """Poll until `condition()` is true, and return its value. The limit only catches a hang."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return value


def session_key(player):
    client = Client()
    client.force_login(player)
    return client.session.session_key


@pytest.fixture
def live_site(transactional_db, settings):
    """The address of a server on the test database, with sockets, the Celery worker and the scheduler."""
    from core.actions.jobs import release_leases
    from planetwars.celery import app
    from planetwars.runner.scheduler import running_scheduler
    from planetwars.runner.web import listen, running_web
    from planetwars.runner.worker import running_worker

    app.control.purge()  # Earlier tests sent tasks that nobody took.
    release_leases()
    with listen("127.0.0.1", 0) as listener:
        settings.SITE_URL = f"http://127.0.0.1:{listener.getsockname()[1]}"
        with running_worker(), running_scheduler(), running_web(listener):
            yield settings.SITE_URL


class SiteProcess:
    """A command in a process group of its own, as a terminal would start it, and away from the checkout."""

    def __init__(self, command, environment, log):
        inherited = {name: value for name, value in os.environ.items() if name not in {"DATABASE_URL", "REDIS_URL"}}
        self.log = log
        with log.open("w") as output:
            self.process = subprocess.Popen(
                [str(word) for word in command],
                cwd=log.parent,
                env={**inherited, "DJANGO_SETTINGS_MODULE": "planetwars.settings", **environment},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )

    @property
    def output(self):
        return self.log.read_text()

    @property
    def url(self):
        """Waits until the server says where it is."""

        def announced():
            assert self.process.poll() is None, self.output
            return re.search(r"running at (http\S+)/", self.output)

        return wait_until(announced, what="the server's address")[1]

    def wait_until_healthy(self):
        wait_until(lambda: requests.get(f"{self.url}/healthz", timeout=60).ok, what="/healthz")
        return self

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def press_ctrl_c(self):
        os.killpg(self.process.pid, signal.SIGINT)

    def wait(self):
        return self.process.wait(timeout=120)

    def destroy(self):
        if self.process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


@pytest.fixture
def start_site(tmp_path):
    """`start_site("serve", "--port", 0, NAME="value")` gives a `SiteProcess`. One test's processes share a home."""
    started = []

    def start(*arguments, **environment):
        environment = {"PLANETWARS_HOME": tmp_path / "home", **environment}
        command = [sys.executable, ROOT / "manage.py", *arguments]
        started.append(SiteProcess(command, environment, tmp_path / f"process-{len(started)}.log"))
        return started[-1]

    yield start
    for site in started:
        site.destroy()
