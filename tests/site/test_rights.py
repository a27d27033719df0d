"""Walks every route as every role, against the table in `rights.py`."""

import pytest

from seasons.creation import create_season
from seasons.lifecycle import end_season, start_season
from tests.site.browsers import Browsers, shows_markup, was_let_in
from tests.site.moves import galaxy
from tests.site.routes import METHODS, all_routes
from tests.site.scene import ROLES

pytestmark = pytest.mark.standalone

TURNED_AWAY = (302, 401, 403, 404, 409)
# These forms act on a browser's session or come from an email, so a program does it another way.
FORMS_WITHOUT_A_TWIN = {
    "login": "POST api-tokens",
    "issue-token": "POST api-tokens",
    "logout": "DELETE api-token",
    "play-now": "POST api-guests",
    "set_language": "PATCH api-me",
    "unsubscribe": "PATCH api-notification-settings",
    "away-dismiss": "GET api-events",
}


def verdict(row, role, response, browsers):
    """What is wrong with the answer, if anything."""
    status = response.status_code
    if row.name == "healthz" and status == 503:  # No scheduler runs here.
        return None
    if shows_markup(response):
        return "got a name's markup unescaped"
    if role in row.who:
        return None if was_let_in(response) else f"should be let in, but got {status}"
    if was_let_in(response) or status not in TURNED_AWAY:
        return f"should be turned away, but got {status}"
    if row.is_api and role == "visitor" and row.method != "GET" and status != 401:
        return f"should be asked to sign in, but got {status}"
    if changed := browsers.changes():
        return f"was turned away, but changed {changed}"
    return None


def test_every_role_can_do_what_the_table_says_and_no_more(rows, browsers):
    wrong = []
    for row in rows:
        for role in sorted({*ROLES, *row.who}):
            with browsers.trying_as(role) as client:
                response = row.send(client)
                if problem := verdict(row, role, response, browsers):
                    wrong.append(f"{row.request}: the {role} {problem} {response.content[:150] if row.is_api else ''}")
    assert not wrong, "\n".join(wrong)


def test_the_table_has_every_route(rows):
    assert {name for name, _ in all_routes() if not name.startswith("admin:")} - {row.name for row in rows} == set()


def test_a_method_that_the_table_lacks_is_refused_or_only_reads(rows, browsers):
    listed, wrong = {row.request for row in rows}, []
    for row in {row.name: row for row in rows}.values():
        for method in METHODS if row.is_api else ("GET", "POST"):
            if f"{method} {row.name}" not in listed:
                with browsers.trying_as("member" if row.usual_role == "visitor" else row.usual_role) as client:
                    status = client.generic(method, row.path, query_params=row.query).status_code
                    same_as_get = not row.is_api and method == "POST" and status == 200
                    if status != 405 and not (same_as_get and not browsers.changes()):
                        wrong.append(f"{method} {row.name} answers {status}")
    assert not wrong, "\n".join(wrong)


def test_the_api_can_do_whatever_a_form_does(rows, browsers):
    def changes(row, role):
        with browsers.trying_as(role) as client:
            assert was_let_in(row.send(client)), row.request
            return browsers.changes()

    forms = [row for row in rows if row.method == "POST" and not row.is_api and row.who]
    assert {form.name for form in forms if not form.twin} == set(FORMS_WITHOUT_A_TWIN)
    assert set(FORMS_WITHOUT_A_TWIN.values()) <= {row.request for row in rows}
    pairs = [(form, form.twin, form.twin.usual_role) for form in forms if form.twin]
    by_form = {form.name: changes(form, role) for form, _, role in pairs}
    assert {form.name: changes(twin, role) for form, twin, role in pairs} == by_form


def test_nothing_of_a_past_season_can_be_changed(scene, rows):
    old = end_season()
    create_season(galaxy=galaxy(), rules=old.rules, timetable=old.timetable, seed=2)
    start_season()
    browsers, wrong = Browsers(scene), []
    harmless = ("api-practice", "api-odds", "odds-ask", "guide-result")  # They only use its maps or show its battles.
    harmless += ("api-battle-chat", "match-say", "api-match-ruling", "match-rule")  # Talk and the record go on.
    for row in rows:
        subjects = [*row.at, *row.data.values()]
        if row.method != "GET" and row.name not in harmless and any(getattr(it, "season_id", 0) for it in subjects):
            with browsers.trying_as(row.usual_role) as client:
                status = row.send(client).status_code
                if status not in (403, 404, 409) or browsers.changes():
                    wrong.append(f"{row.request} answers {status} and changes {browsers.changes()}")
    assert not wrong, "\n".join(wrong)
