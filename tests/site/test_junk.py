"""Nonsense in any field, query or body of any route gets an answer, never a crash."""

import random
import re
from functools import partial
from urllib.parse import urlencode

import pytest

from tests.organiser.support import all_operations
from tests.site.browsers import shows_markup
from tests.site.effort import ROUNDS, SEED
from tests.site.routes import Row
from tests.site.scene import MARKUP

pytestmark = pytest.mark.timeout(300 * ROUNDS)

TEXTS = [
    "a\0b",
    str(10**30),
    "\ud800",
    "-1",
    "0",
    "1.5",
    "NaN",
    "",
    "²",
    "9" * 5000,
    f"%(x)s{{y}}{MARKUP}",
    "9999-12-31T23:59-23:00",
]
VALUES = [*TEXTS, 10**30, -1, 0, 1.5, True, None, [], {}, [[]], ["a\0b"], [10**30], [{"deploy": [], "lane": {}}]]
PARAMETERS = """
    after asset at before clan commanders dissolved friend from_treasury history invitation key kind layer mine next
    page payer planet player practice price q quantity result season side sort statement-asset statement-before status
    token turn unread view with
""".split()  # noqa: SIM905
BODIES = [
    ("application/json", b"{"),
    ("application/json", b"[" * 100_000),
    ("application/json", b'{"a": NaN}'),
    ("application/json", b'{"a": ' + b"9" * 5000 + b"}"),
    ("application/json; charset=bogus", b"\xff\xfe"),
    ("application/json; charset=hex", b"{}"),
    ("application/x-www-form-urlencoded", b"\xff=%ff&" * 2000),
    ("application/x-www-form-urlencoded; charset=utf-16", b"a=b"),
    ("application/x-www-form-urlencoded", b"action_token=%00&action_page=/%00?season=%00"),
    ("application/x-www-form-urlencoded", b"action_page=//[&action_token=" + b"x" * 5000),
    ("application/x-www-form-urlencoded", b"action_page=/api/v1/me/"),
    ("multipart/form-data", b"--"),
    ("multipart/form-data; boundary=x", b"--x\r\nContent-Disposition: form-data; name=icon; filename=\0\r\n\r\n\0"),
    ("text/xml", b"<a/>"),
    ("", b"\0"),
]


NO_AMOUNTS = [-1, 0, 1.5, True, "NaN", 10**30]
COUNTED_FROM_ZERO = ("site", "emblem", "commander", "turn")


class Prober:
    def __init__(self, rows, browsers):
        self.rows = [row for row in rows if row.name != "healthz"]
        self.browsers, self.dice, self.crashes = browsers, random.Random(SEED), {}

    def some(self, junk, count):
        return self.dice.sample(junk, min(len(junk), count * ROUNDS))

    def probe(self, row, what, send, *, must_refuse=False):
        with self.browsers.trying_as((row.twin or row).usual_role) as client:
            response = send(client)
            if problem := self._problem(row, response, must_refuse):
                self.crashes.setdefault(row.request, f"{what!a:.150} {problem:.300}")

    def _problem(self, row, response, must_refuse):
        if response.status_code >= 500:
            return f"gave {response.exc_info[1]!a}"
        if row.is_api and response.status_code >= 400 and response["Content-Type"] != "application/json":
            return "gave an error that is not JSON"
        if shows_markup(response):
            return "showed markup unescaped"
        if must_refuse and (response.status_code not in (400, 404) or self.browsers.changes()):
            return f"gave {response.status_code} and changed {self.browsers.changes()}"
        return None

    def pages_of_forms(self):
        """Where each form's target was seen, so that a refusal can show the real page with what was typed."""
        pages = {}
        for row in self.rows:
            if row.method == "GET" and not row.is_api:
                with self.browsers.trying_as(row.usual_role) as client:
                    targets = re.findall(rb'action="([^"?#]+)', row.send(client).getvalue())
                pages |= dict.fromkeys(map(bytes.decode, targets), f"{row.path}?{urlencode(row.query)}")
        return pages

    def report(self):
        return "\n".join(f"{request}: {crash}" for request, crash in self.crashes.items())


@pytest.fixture
def prober(rows, browsers):
    return Prober(rows, browsers)


def test_what_is_no_amount_id_or_text_is_400_or_404_and_changes_nothing(prober):
    for row in prober.rows:
        for name, value in row.data.items() if row.who and row.name != "set_language" else ():
            is_number = type(value) is int or hasattr(value, "pk")
            for junk in NO_AMOUNTS if is_number else ["a\0b"] if isinstance(value, str) and value != "on" else []:
                if not (junk == 0 and name in COUNTED_FROM_ZERO):
                    prober.probe(row, {name: junk}, partial(row.send, data=row.data | {name: junk}), must_refuse=True)
    assert not prober.crashes, prober.report()


@pytest.mark.standalone
def test_junk_in_each_field(prober):
    pages = prober.pages_of_forms()
    assert len(pages) > 30
    for row in prober.rows:
        for name in row.data:
            for junk in prober.some(VALUES if row.is_api else TEXTS, 1):
                send = partial(row.send, data=row.data | {name: junk}, page=pages.get(row.path, "/"))
                prober.probe(row, {name: junk}, send)
    assert not prober.crashes, prober.report()


def test_junk_in_the_query(prober):
    """A bad `season` would hide the others, so it goes alone."""
    others = [name for name in PARAMETERS if name != "season"]
    for row in prober.rows:
        if row.method == "GET" and row.name != "api-schema":
            queries = [dict.fromkeys(others, "a\0b")]
            queries += [dict.fromkeys(prober.dice.sample(others, 12), junk) for junk in prober.some(TEXTS, 1)]
            for query in [*queries, {"season": prober.dice.choice(TEXTS)}]:
                prober.probe(row, query, partial(row.send, query=query))
    assert not prober.crashes, prober.report()


@pytest.mark.standalone
def test_junk_as_the_body(prober):
    for row in prober.rows:
        for kind, body in prober.some(BODIES, 1) if row.method != "GET" else ():
            request = {"method": row.method, "path": row.path, "data": body, "content_type": kind}
            prober.probe(row, (kind, body), lambda client, request=request: client.generic(**request))
    assert not prober.crashes, prober.report()


def test_an_id_that_nothing_has_is_not_found(prober):
    for row in prober.rows:
        if row.at and hasattr(row.at[0], "pk"):
            for number in prober.some([0, 2**31, 2**63 - 1, 2**63, 10**30], 1):
                path, row.path = row.path, re.sub(rf"/{row.at[0].pk}(?=[/.])", f"/{number}", row.path, count=1)
                with prober.browsers.trying_as(row.usual_role) as client:
                    assert row.send(client).status_code in (403, 404), (row.request, number)
                row.path = path


@pytest.mark.standalone
def test_junk_in_the_admins_forms(prober):
    for owner, operation in all_operations():
        subject = owner.model.objects.order_by("pk").last()
        if operation.reveals or (subject is None and not operation.on_list):
            continue
        form = operation.form(subject=None if operation.on_list else subject)
        plain = {field.name: plausible(field) for field in form}
        row = Row(f"POST admin:{operation.key}", {"admin"}, [] if operation.on_list else [subject], plain)
        for name in plain if ROUNDS > 1 else prober.some(sorted(plain), 3):
            for junk in prober.some(TEXTS, 1):
                data = plain | {name: junk}
                prober.probe(row, {name: junk}, partial(row.send, data=data))
    assert not prober.crashes, prober.report()


def plausible(field):
    if field.value() is not None or not field.field.required:
        return "" if field.value() is None else field.value()
    return next((str(value) for value, _ in getattr(field.field, "choices", ()) if value), "1")
