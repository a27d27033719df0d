"""Walks every route as every role, against the table in `rights.py`."""

from django.conf import settings
from django.shortcuts import resolve_url

from tests.site import rights
from tests.site.routes import METHODS, all_routes
from tests.site.scene import ROLES
from tests.site.snapshots import changed_tables, contents

TURNED_AWAY = (401, 403, 404, 409)
# Any request notes that its player was here, and from where.
TRACES = ["clans.KnownAddress", "sessions.Session"]


def was_let_in(response):
    if response.status_code == 302:
        return not response["Location"].startswith(resolve_url(settings.LOGIN_URL) + "?next=")
    return response.status_code < 300


def verdict(row, role, response, before):
    """What is wrong with the answer, if anything."""
    status = response.status_code
    if row.name == "healthz" and status == 503:  # No scheduler runs here.
        return None
    if role in row.who:
        return None if was_let_in(response) else f"should be let in, but got {status}"
    if was_let_in(response) or status not in (302, *TURNED_AWAY):
        return f"should be turned away, but got {status}"
    if row.is_api and role == "visitor" and row.method != "GET" and status != 401:
        return f"should be asked to sign in, but got {status}"
    if row.method != "GET" and (changed := changed_tables(before, contents(without=TRACES))):
        return f"was turned away, but changed {changed}"
    return None


def test_every_role_can_do_what_the_table_says_and_no_more(scene, browsers):
    wrong, before = [], contents(without=TRACES)
    for row in rights.table(scene):
        for role in ROLES:
            with browsers.trying_as(role) as client:
                response = row.send(client)
                if problem := verdict(row, role, response, before):
                    wrong.append(f"{row.request}: the {role} {problem} {response.content[:150] if row.is_api else ''}")
    assert not wrong, "\n".join(wrong)


def test_the_table_has_every_route(scene):
    listed = {row.name for row in rights.table(scene)}
    assert {name for name, _ in all_routes() if not name.startswith("admin:")} - listed == set()


def test_a_method_that_the_table_lacks_is_refused_or_only_reads(scene, browsers):
    rows = rights.table(scene)
    listed, wrong, before = {row.request for row in rows}, [], contents(without=TRACES)
    for row in {row.name: row for row in rows}.values():
        role = min(row.who - {"visitor"}, default="member")
        for method in METHODS if row.is_api else ("GET", "POST"):
            if f"{method} {row.name}" not in listed:
                with browsers.trying_as(role) as client:
                    status = client.generic(method, row.path, query_params=row.query).status_code
                    same_as_get = not row.is_api and method == "POST" and status == 200
                    if status != 405 and not (same_as_get and contents(without=TRACES) == before):
                        wrong.append(f"{method} {row.name} answers {status}")
    assert not wrong, "\n".join(wrong)
