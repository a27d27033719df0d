"""One site behind the shipped nginx file, on PostgreSQL through PgBouncer and on Redis with TLS."""

import json
import os
import re
import shlex
import ssl
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import psycopg
import pytest
import requests
from django.conf import settings
from websockets.sync.client import connect

from tests.support.certificates import authority_file
from tests.support.proxies import Nginx, PgBouncer
from tests.support.services import Redis
from tests.support.site import ROOT, SiteProcess, wait_until

pytestmark = [pytest.mark.postgres, pytest.mark.redis, pytest.mark.proxies]

MANAGE = [sys.executable, ROOT / "manage.py"]
# As on macOS and Windows, where a worker's children are new interpreters.
SPAWNING = "import billiard, planetwars.cli; billiard.set_start_method('spawn'); planetwars.cli.main()"


def call(method, url, **options):
    return requests.request(method, url, verify=authority_file(), allow_redirects=False, timeout=60, **options)


@pytest.fixture
def stack(postgres, tmp_path):
    with ExitStack() as running:
        bouncer, redis, nginx = map(running.enter_context, (PgBouncer(postgres), Redis(tls=True), Nginx()))
        environment = {
            "PLANETWARS_HOME": str(tmp_path / "home"),
            "PLANETWARS_URL": nginx.url,
            "PLANETWARS_PROXIES": "2",
            "PLANETWARS_LOCK_SECONDS": "1",
            "PLANETWARS_METRICS_TOKEN": "for-prometheus",
            "DATABASE_URL": bouncer.url,
            "REDIS_URL": redis.url,
            "SSL_CERT_FILE": authority_file(),
            "PYTHONPATH": str(ROOT),
        }
        web = SiteProcess([*MANAGE, "web", "--port", nginx.site_port], environment, tmp_path / "web.log")
        running.callback(web.destroy)
        spawning = [sys.executable, "-c", SPAWNING, "worker", "--processes", 1]
        worker = SiteProcess(spawning, environment, tmp_path / "worker.log")
        running.callback(worker.destroy)
        assert web.url == nginx.url
        yield SimpleNamespace(web=web, worker=worker, nginx=nginx, environment=environment, url=web.url)


@pytest.fixture
def ada(stack):
    """The headers of her requests."""
    login = {"username": "ada", "password": "a long password"}
    assert call("POST", f"{stack.url}/api/v1/players/", json=login).status_code == 201
    return {"Authorization": f"Bearer {call('POST', f'{stack.url}/api/v1/tokens/', json=login).json()['token']}"}


@pytest.mark.parametrize(
    ("host", "authority"), [("127.0.0.1", os.devnull), ("localhost", authority_file())], ids=["authority", "name"]
)
def test_the_broker_refuses_a_wrong_certificate(host, authority):
    script = "from planetwars.celery import app; app.connection().connect()"
    with Redis(tls=True) as redis:
        environment = {"REDIS_URL": redis.url.replace("127.0.0.1", host), "SSL_CERT_FILE": authority}
        environment = {**os.environ, **environment, "DJANGO_SETTINGS_MODULE": "planetwars.settings"}
        tried = subprocess.run(
            [sys.executable, "-c", script], env=environment, cwd=ROOT, capture_output=True, text=True
        )
    assert "certificate verify failed" in tried.stderr


def test_the_site_works_behind_all_of_them(stack, ada, postgres, tmp_path):
    """One test, since each of pytest's processes would start the servers again."""
    _pages_and_sockets_pass_through_nginx(stack)
    _a_spawned_child_of_the_worker_plays_a_battle(stack, ada)
    _a_stalled_holder_of_the_gate_costs_writes_a_503_and_reads_nothing(stack, ada, postgres)
    _the_address_comes_from_the_outer_of_two_proxies(stack)
    _nginx_logs_no_secret(stack)
    _monitors_may_use_any_name(stack)
    _the_guides_cron_line_backs_up_the_sites_database(stack, ada, tmp_path)


def _pages_and_sockets_pass_through_nginx(stack):
    page = call("GET", f"{stack.url}/login/")
    assert page.status_code == 200 and "Strict-Transport-Security" in page.headers
    assert call("GET", stack.url + re.search(r'href="(/static/[^"]+)"', page.text)[1]).status_code == 200
    trust = ssl.create_default_context(cafile=authority_file())
    with connect(stack.url.replace("https", "wss") + "/ws/events/", ssl=trust, origin=stack.url) as listener:
        assert "latest" in json.loads(listener.recv(timeout=60))


def _a_spawned_child_of_the_worker_plays_a_battle(stack, ada):
    battle = call("POST", f"{stack.url}/api/v1/practice/", json={"level": "recruit", "side": "defender"}, headers=ada)
    address = f"{stack.url}/api/v1/battles/{battle.json()['id']}/"
    assert call("POST", f"{address}seat/", json={"autopilot": True}, headers=ada).ok

    def has_moved():
        assert "Traceback" not in stack.worker.output, stack.worker.output
        return call("GET", address).json()["turn"] > 1

    wait_until(has_moved, what="the battle")


def _a_stalled_holder_of_the_gate_costs_writes_a_503_and_reads_nothing(stack, ada, postgres):
    def waiting():
        with psycopg.connect(postgres.url) as watcher:
            return watcher.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0]

    def write(_=None):
        return call("POST", f"{stack.url}/api/v1/practice/", json={"level": "recruit"}, headers=ada)

    assert write().status_code == 201
    with ThreadPoolExecutor(32) as clients, psycopg.connect(postgres.url) as holder:
        holder.execute("UPDATE core_world SET revision = revision + 1")
        writes = [clients.submit(write) for _ in range(2 * settings.WRITE_THREADS)]
        wait_until(waiting)
        assert call("GET", f"{stack.url}/api/v1/me/", headers=ada).status_code == 200
        answers = {(it.result().status_code, it.result().json()["cause"]) for it in writes}
    assert answers == {(503, "busy")}
    assert write().status_code == 201


def _the_address_comes_from_the_outer_of_two_proxies(stack):
    call("GET", f"{stack.url}/login/", headers={"X-Forwarded-For": "192.0.2.66, 192.0.2.7"})
    wait_until(lambda: '"address": "192.0.2.7"' in stack.web.output)


def _nginx_logs_no_secret(stack):
    with Nginx() as lonely:  # No site stands behind this one.
        for nginx in (stack.nginx, lonely):
            for url in (nginx.url, f"http://127.0.0.1:{nginx.plain_port}"):
                call("GET", f"{url}/attacks/calendar.ics?key=SECRET", headers={"Referer": f"{url}/?token=SECRET"})
            wait_until(lambda nginx=nginx: nginx.logs.count("/attacks/calendar.ics") >= 2)
            assert "SECRET" not in nginx.logs
        assert '" 502 ' in lonely.logs


def _monitors_may_use_any_name(stack):
    headers = {"Host": "planetwars_web_1:8000", "Authorization": "Bearer for-prometheus"}
    direct = f"http://127.0.0.1:{stack.nginx.site_port}"
    assert 'planetwars_up{part="broker"} 1' in call("GET", f"{direct}/metrics", headers=headers).text
    assert call("GET", f"{direct}/healthz", headers=headers).json()["database"]
    assert call("GET", f"{direct}/login/", headers=headers | {"X-Forwarded-Proto": "https"}).status_code == 400


def _the_guides_cron_line_backs_up_the_sites_database(stack, ada, tmp_path):
    guide = (ROOT / "docs/operators/backups.md").read_text()
    line = re.search(r"\* \* \* planetwars (.*)", guide)[1].replace(r"\%", "%")
    (tmp_path / "env").write_text("".join(f"{name}='{value}'\n" for name, value in stack.environment.items()))
    line = line.replace("/opt/planetwars/bin/planetwars", shlex.join(map(str, MANAGE)))
    line = line.replace("/etc/planetwars.env", str(tmp_path / "env")).replace("/var/backups/planetwars", str(tmp_path))
    subprocess.run(["/bin/sh", "-c", line], env={"PATH": os.defpath}, cwd=tmp_path, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.zip"))) as backup:
        assert b'"ada"' in backup.read("tables/clans_player.jsonl")
