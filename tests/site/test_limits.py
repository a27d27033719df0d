"""Every limit on requests is enforced and stated. `tests/planetwars/runtime` has those of a real server."""

import logging
import sqlite3
import sys

import pytest
from django.conf import settings
from django.core.cache import caches
from django.db import OperationalError, connection

from clans.models import Player
from core import clock
from core.actions.gate import current_action
from core.web import limits
from tests.site.routes import Row
from tests.support.site import ROOT

pytestmark = pytest.mark.standalone

# A request that each limit counts.
COUNTED = {
    "reads": "GET api-season",
    "writes": "POST api-send",
    "replays": "GET api-battle-replay",
    "statement-downloads": "GET statement-file",
    "export": "GET api-export-account",
    "chat": "POST api-battle-chat",
    "odds": "POST api-odds",
    "challenges": "POST practice-start",
    "suggestions": "POST api-guide-target",
    "slow-forms": "POST clan-save",
    "clan-posts": "POST api-clan-board",
    "join-requests": "POST api-clan-apply",
    "plan-changes": "POST api-markers",
    "map-pictures": "GET map-picture",
    "messages": "POST api-messages",
    "new-threads": "POST api-messages",
    "message-reports": "POST api-message-report",
    "clan-renames": "PATCH api-clan",
    "clan-password-changes": "PATCH api-clan",
    "clan-password-tries": "POST api-clan-join",
    "clan-password-misses": "POST api-clan-join",
    "webhook-changes": "PUT api-clan-webhook",
    "login-name": "POST api-tokens",
    "login-address": "POST api-tokens",
    "sign-up": "POST api-players",
    "play-now": "POST api-guests",
    "letter-address": "POST api-recovery",
    "letter-mailbox": "POST api-email",
    "letter-player": "POST api-email",
}
NOT_COUNTED = {"GET healthz", "GET metrics", "GET planet-art", "POST logout", "POST set_language", "POST play-now"}
WINDOWS = {60: "a minute", 300: "in 5 minutes", 600: "in 10 minutes", 3600: "an hour"}


@pytest.fixture
def all_limits(rows):
    """The rows have loaded every view, and with them every limit."""
    files = [module for module in list(sys.modules.values()) if vars(module).get("Limit") is limits.Limit]
    return {it.name: it for module in files for it in vars(module).values() if type(it) is limits.Limit}


def exhaust(patch, limit):
    patch.setitem(vars(limit), "most", 0)


def is_throttled(response):
    return response.status_code == 429 and int(response["Retry-After"]) > 0


def test_every_route_counts_as_a_read_or_a_write(rows, browsers, monkeypatch):
    exhaust(monkeypatch, limits.READS)
    exhaust(monkeypatch, limits.WRITES)
    free = set()
    for row in rows:
        with browsers.trying_as((row.twin or row).usual_role) as client:
            if row.who and (not is_throttled(row.send(client)) or browsers.changes()):
                free.add(row.request)
    assert free == NOT_COUNTED


def test_each_limit_refuses_and_load_tests_can_lift_them(scene, rows, browsers, all_limits, monkeypatch, settings):
    assert set(all_limits) == set(COUNTED)
    type(scene.red).objects.update(password="not a hash")
    requests = {row.request: row for row in rows}
    requests["POST api-clan-join"] = Row("POST api-clan-join", {"admin"}, [scene.red], {"password": "a guess"})
    requests["POST api-messages"] = Row("POST api-messages", {"founder"}, data={"text": "Hello", "player": scene.merc})
    for name, request in COUNTED.items():
        for settings.RATE_LIMITS_ON in (True, False):
            with monkeypatch.context() as patch, browsers.trying_as(requests[request].usual_role) as client:
                exhaust(patch, all_limits[name])
                assert is_throttled(requests[request].send(client)) == settings.RATE_LIMITS_ON, name


def test_the_docs_state_each_limit(all_limits):
    page = (ROOT / "docs/operators/security.md").read_text()
    lines = [f"| `{name}` | {limit.most:,} {WINDOWS[limit.seconds]} |" for name, limit in all_limits.items()]
    assert [line for line in lines if line not in page] == []


def test_a_huge_body_is_refused_everywhere(rows, browsers):
    body = b"x" * (settings.MAX_REQUEST_BYTES + 1)
    for row in rows:
        if row.method != "GET":
            response = browsers.client.generic(row.method, row.path, body, "application/json")
            assert response.status_code == 413, row.request


def test_no_request_calls_redis_inside_the_gate(rows, browsers, monkeypatch):
    def spy(key, version=None):
        (inside if current_action() else outside).append(key)
        return key

    inside, outside = [], []
    monkeypatch.setattr(caches["default"], "make_key", spy)
    for row in rows:
        if row.method != "GET" and row.who:
            with browsers.trying_as((row.twin or row).usual_role) as client:
                row.send(client)
    assert outside and not inside


def as_on_a_full_disk(execute, sql, params, many, context):
    if sql.startswith(("INSERT", "UPDATE", "DELETE")):
        cause = sqlite3.OperationalError("database or disk is full")
        cause.sqlite_errorname = "SQLITE_FULL"
        raise OperationalError from cause
    return execute(sql, params, many, context)


def test_on_a_full_disk_reads_go_on_and_writes_name_the_cause(rows, browsers, caplog):
    caplog.set_level(logging.CRITICAL)
    Player.objects.update(last_active_at=clock.now(), last_visit_at=clock.now())
    wrong = []
    for row in rows:
        if row.who and row.name not in ("healthz", "match-ruling"):  # Its preview makes the ruling and undoes it.
            role = (row.twin or row).usual_role
            with browsers.trying_as(role) as client, connection.execute_wrapper(as_on_a_full_disk):
                response = row.send(client)
            named = row.method != "GET" and response.status_code == 503 and b"disk is full" in response.content
            if response.status_code >= 400 and not named:
                wrong.append(f"{row.request} answers {response.status_code}")
    assert not wrong, "\n".join(wrong)
