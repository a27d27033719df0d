import os
import re

import pytest
from django.conf import settings
from django.test import Client
from django.urls import is_valid_path

from tests.pages.inspector import DESKTOP, PHONE, Inspector, loose_policy
from tests.pages.scenes import Busy, Empty, Ended, NoSeason
from tests.pages.visits import Visit, season_pages, standing_pages
from tests.site.routes import all_routes
from tests.support.world import page_client

pytestmark = pytest.mark.standalone

# Downloads, pictures, answers for programs, and a piece of the planet's page.
NOT_PAGES = {
    *("map-picture", "match-screenshot"),
    "away",  # The briefing's earlier address.
    *("export-account", "statement-file", "treasury-file", "attack-calendar", "clan-icon", "backdrop", "planet-art"),
    *("healthz", "metrics", "javascript-catalog", "set_language", "odds"),
}
EXTENDS = re.compile(r'{% extends "([^"]+)"')
FRAMES = {"base.html", "components/error_page.html"}


@pytest.fixture
def inspector(new_page, console, request):
    stage = request.node.callspec.id if hasattr(request.node, "callspec") else "staged"
    return Inspector(new_page(**DESKTOP, reduced_motion="reduce"), console, stage)


@pytest.mark.timeout(900)
@pytest.mark.parametrize(
    ("scene", "pages", "axe_at", "telling"),
    [
        pytest.param(Busy, season_pages, PHONE, None, id="busy"),
        pytest.param(Busy, standing_pages, PHONE, None, id="always"),
        pytest.param(NoSeason, season_pages, PHONE, {"galaxy", "room"}, id="none"),
        pytest.param(Empty, season_pages, DESKTOP, {"galaxy", "planet", "market-planet", "attacks"}, id="empty"),
        pytest.param(Ended, season_pages, DESKTOP, {"galaxy-panel", "standings", "battle-live"}, id="ended"),
    ],
)
def test_every_page_is_sound(inspector, scene, pages, axe_at, telling):
    """Every page in a busy season. In other stages the pages that differ most, or with SCREENSHOTS set all of them."""
    visits = list(pages(scene()))
    if telling and not os.environ.get("SCREENSHOTS"):
        visits = [visit for visit in visits if visit.name in telling]
        assert len(visits) == len(telling)
    faults = inspector.tour(visits, axe_at=axe_at)
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("scene", [NoSeason, Empty, Ended])
def test_every_page_opens_in_every_stage_with_names_as_text(db, staged, scene):
    for visit in season_pages(scene()):
        response = page_client(visit.who).get(visit.address, follow=True)
        assert response.status_code == visit.status, visit.name
        assert "<xss>" not in response.text, visit.name


def test_the_inspector_finds_each_kind_of_fault(inspector):
    body = """<html lang="en"><title>Bad</title><main><button></button><xss>&amp;lt;</xss><hr width="900">
        <img alt="" src="http://elsewhere.invalid/"></main>"""
    inspector.page.route("**/*", lambda route: route.abort())
    inspector.page.route("**/bad/", lambda route: route.fulfill(body=body, content_type="text/html"))
    faults = "\n".join(inspector.faults(Visit("bad", "/bad/"), PHONE))
    for words in ("incomplete", "sideways", "button-name", "for markup", "twice", "loads http", "ERR_FAILED"):
        assert words in faults
    assert "allows 'unsafe-inline' in script-src" in loose_policy("script-src 'self' 'unsafe-inline'")


def test_no_page_is_missing_from_the_visits(db, staged):
    client = Client(raise_request_exception=False)
    rendered = {template.name for template in client.get("/").templates}
    scene = Busy()
    visits = [*season_pages(scene), *standing_pages(scene)]
    for visit in visits:
        client = Client(raise_request_exception=False, enforce_csrf_checks=visit.name == "expired-form")
        if visit.who:
            client.force_login(visit.who)
        response = client.post(visit.address, visit.form) if visit.form else client.get(visit.address)
        rendered |= {template.name for template in response.templates}
    assert page_templates() - rendered == set()

    visited = {match.view_name for visit in visits if (match := is_valid_path(visit.address.partition("?")[0]))}
    unvisited = [
        name
        for name, pattern in all_routes()
        if not pattern.startswith(("api/", "admin/", "staged/"))
        and name not in visited | NOT_PAGES
        and client.get("/" + re.sub("<[^>]+>", "1", pattern)).status_code != 405
    ]
    assert unvisited == []


def page_templates():
    folder = settings.TEMPLATES[0]["DIRS"][0]
    found = {path.relative_to(folder).as_posix(): EXTENDS.search(path.read_text()) for path in folder.rglob("*.html")}
    pages = set(FRAMES)
    while children := {name for name, parent in found.items() if parent and parent[1] in pages} - pages:
        pages |= children
    return pages
