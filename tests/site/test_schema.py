"""The OpenAPI schema is valid, complete and true."""

import json
import random
import re
import subprocess
import sys

import httpx
import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from django.urls import resolve
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from accounts.services.tokens import issue_token
from core.actions.jobs import run_due_jobs
from planetwars.api.schema import schema_document
from tests.site import rights
from tests.site.effort import ROUNDS, SEED
from tests.support.world import fresh

pytestmark = pytest.mark.standalone

# Outside programs are written against these, so they never change.
PROMISED = """
    POST players/  POST tokens/  GET me/  GET season/  GET ruleset/  GET galaxy/  GET planets/ID/  GET events/
    POST planets/ID/send/  POST planets/ID/engage/  POST planets/ID/bomb/  POST planets/ID/build/
    POST structures/ID/upgrade/  POST structures/ID/repair/  GET attacks/  POST attacks/  DELETE attacks/ID/
    GET clans/  POST clans/  POST clans/ID/join/  POST clans/ID/leave/  POST clans/ID/kick/
    GET treaties/  POST treaties/  POST treaties/ID/accept/  DELETE treaties/ID/
    GET orders/  POST orders/  GET orders/ID/  DELETE orders/ID/  GET planets/ID/book/  GET trades/
    GET research/  POST research/  DELETE research/ID/  POST room/  DELETE room/
    GET battles/  GET battles/ID/  GET battles/ID/replay/  POST practice/
    POST battles/ID/seat/  POST battles/ID/report/  POST battles/ID/orders/
"""
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture(scope="module")
def document():
    served = json.loads(schema_document())
    assert not GENERATOR_STATS, "The schema was generated with warnings"
    return served


class Caller:
    """Sends schemathesis's cases to the site's WSGI application, and undoes each one."""

    def __init__(self, document, scene, browsers):
        self.schema = schemathesis.openapi.from_dict(document)
        self.schema.app = WSGIHandler()
        self.browsers, self.failures = browsers, {}
        self.tokens = {role: issue_token(player=fresh(who))[1] for role, who in scene.people.items() if who}
        self.rows = [row for row in rights.table(scene) if row.is_api and row.name != "api-schema"]

    def operation(self, row):
        path = re.sub(r"<\w+:(\w+)>", r"{\1}", resolve(row.path).route).replace("{pk}", "{id}")
        return self.schema[f"/{path}"][row.method]

    def call(self, case, role):
        headers = {"Authorization": f"Bearer {self.tokens[role]}"} if role in self.tokens else {}
        for name in ("headers", "cookies"):  # Credentials that schemathesis made up would only ever get 401.
            for key in ("Authorization", "sessionid"):
                (getattr(case, name) or {}).pop(key, None)
        with self.browsers.trying_as("visitor"):
            response = case.call(headers=headers | {"Accept-Encoding": "identity"})
        try:
            case.validate_response(response, checks=CHECKS)
        except FailureGroup as failures:
            for failure in failures.exceptions:
                story = f"{role}: {case.path_parameters} {case.query} {case.body!r:.300} -> {response.status_code}"
                self.failures.setdefault((case.operation.label, failure.title), f"{story} {failure.message:.600}")
        return response

    def report(self):
        return "\n".join(f"{label}: {title}: {story}" for (label, title), story in self.failures.items())


@pytest.fixture
def caller(document, scene, browsers, settings):
    settings.ALLOWED_HOSTS = ["localhost"]
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield Caller(document, scene, browsers)
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def real_ids(row):
    return {"id" if name == "pk" else name: value for name, value in resolve(row.path).kwargs.items()}


def real_body(row):
    return {name: getattr(value, "pk", value) for name, value in row.data.items() if not hasattr(value, "read")}


def test_the_schema_is_valid_and_has_every_promised_route(document):
    validate_schema(document)
    words = PROMISED.split()
    promised = {(method.lower(), f"/api/v1/{path}") for method, path in zip(words[::2], words[1::2], strict=True)}
    present = {(method, path.replace("{id}", "ID")) for path, item in document["paths"].items() for method in item}
    assert promised - present == set()


def test_a_body_is_json_unless_it_holds_a_file(document):
    for item in document["paths"].values():
        for operation in item.values():
            for kind, body in operation.get("requestBody", {}).get("content", {}).items():
                fields = document["components"]["schemas"].get(body["schema"].get("$ref", "").rpartition("/")[2])
                has_file = '"format": "binary"' in json.dumps(fields)
                assert kind == ("multipart/form-data" if has_file else "application/json"), operation["operationId"]


def test_a_generated_client_plays_a_battle(document, caller, scene, tmp_path, monkeypatch):
    generate_client(document, tmp_path / "wars")
    monkeypatch.syspath_prepend(tmp_path)
    from wars import AuthenticatedClient, models
    from wars.api.battles import battles_orders_create, battles_retrieve
    from wars.api.notifications import notifications_settings_partial_update
    from wars.api.practice import practice_create

    _token, secret = issue_token(player=fresh(scene.people["outsider"]))
    transport = httpx.WSGITransport(WSGIHandler())
    client = AuthenticatedClient("http://localhost", secret, httpx_args={"transport": transport})

    wish = models.PatchedNotificationSettingsRequest.from_dict({"topics": {"research": "off"}})
    assert notifications_settings_partial_update.sync(client=client, body=wish).topics.research == "off"

    battle = practice_create.sync(client=client, body=models.PracticeRequest.from_dict({"level": "recruit"}))
    unit = battle.to_dict()["options"][0]["units"][0]["type"]
    orders, fielded = [{"deploy": unit, "lane": 0}], 0
    while battle.status == "running":
        move = models.BattleOrdersRequest.from_dict({"turn": battle.turn, "orders": orders, "end_turn": True})
        assert battles_orders_create.sync_detailed(battle.id, client=client, body=move).status_code == 200
        run_due_jobs()
        battle, orders = battles_retrieve.sync(battle.id, client=client), []
        fielded += any(each[2] == "attacker" for each in battle.to_dict()["state"]["units"])
    assert fielded and battle.winner == "defender"


def generate_client(document, folder):
    (source := folder.with_suffix(".json")).write_text(json.dumps(document))
    (config := folder.with_suffix(".yaml")).write_text("post_hooks: []")
    options = ["--path", source, "--config", config, "--output-path", folder, "--meta", "none", "--fail-on-warning"]
    subprocess.run([sys.executable, "-m", "openapi_python_client", "generate", *options], check=True)


def test_every_successful_answer_matches_the_schema(caller):
    for row in caller.rows:
        if row.who and "icon" not in row.data:
            body = {"body": real_body(row), "media_type": "application/json"} if row.data else {}
            case = caller.operation(row).Case(path_parameters=real_ids(row), **body)
            assert caller.call(case, row.usual_role).status_code < 300, row.request
    assert not caller.failures, caller.report()


@pytest.mark.timeout(300 * ROUNDS)
def test_schemathesis_finds_no_crash_and_no_mismatch(caller):
    for row in {row.request: row for row in caller.rows}.values():
        for mode in GenerationMode if row.data or ROUNDS > 1 else [GenerationMode.POSITIVE]:
            fuzz(caller, row, mode)
    assert not caller.failures, caller.report()


def fuzz(caller, row, mode):
    dice = random.Random(f"{SEED} {row.request} {mode}")

    @seed(dice.random())
    @settings(
        max_examples=3 * ROUNDS, derandomize=False, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    @given(case=caller.operation(row).as_strategy(generation_mode=mode))
    def send(case):
        """Mostly with real ids and some real fields, so that the request gets past the first check."""
        if dice.random() < 0.8:
            case.path_parameters = real_ids(row)
        if isinstance(case.body, dict):
            case.body |= {name: value for name, value in real_body(row).items() if dice.random() < 0.5}
        if case.query and dice.random() < 0.7:
            case.query.pop("season", None)
        caller.call(case, "visitor" if dice.random() < 0.15 else dice.choice(sorted(row.who or {"member"})))

    send()
