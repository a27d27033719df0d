import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.selectors import rank_progress
from accounts.services.tokens import issue_token
from clans.events import MEMBER_JOINED
from clans.models import Player
from clans.services.presence import is_present
from core.events import record
from core.ruleset import standard
from tests.accounts.support import bot, refusal
from tests.support.world import api_client, fresh, make_player, page_client, under_gate

COMMANDER = "/api/v1/me/commander/"


def test_a_commander_is_customised_field_by_field(world):
    client = api_client(world.ada)
    client.post(COMMANDER, {"name": "<b>Vex</b>", "perks": ["salvager"], "raids": True})
    commander = client.post(COMMANDER, {"style": "rush"}).json()
    assert commander == {
        "name": "<b>Vex</b>",
        "perks": ["salvager"],
        "slots": 1,
        "style": "rush",
        "raids": True,
        "keeps": True,
    }
    assert api_client().get(f"/api/v1/players/{world.ada.pk}/").json()["commander"] == commander
    for path in (f"/players/{world.ada.pk}/", "/account/", "/account/commander/"):
        text = page_client(world.ada).get(path).text
        assert "&lt;b&gt;Vex" in text and "<b>Vex" not in text


def test_perks_need_rank_and_slots(world):
    def choose(*perks):
        return api_client(world.ada).post(COMMANDER, {"name": "changed", "perks": perks})

    assert refusal(choose("marksman")) == (409, "rank_too_low")
    assert refusal(choose("salvager", "outrider")) == (409, "too_many_perks")
    assert refusal(choose("salvager", "salvager")) == (400, "perk_twice")
    assert refusal(choose("wizard")) == (400, "unknown_perk")
    assert fresh(world.ada).commander_name == ""
    Player.objects.update(xp=1000)
    assert choose("marksman", "salvager").status_code == 200


def test_the_commander_page_keeps_a_refused_choice(world):
    client = page_client(world.ada)
    form = {"name": "Vex", "perks": ["salvager", "outrider"], "style": "turtle", "action_page": "/account/commander/"}
    refused = client.post("/account/commander/save/", form)
    assert refused.status_code == 409 and 'value="outrider" checked' in refused.text
    assert client.post("/account/commander/save/", form | {"perks": []}).status_code == 302
    ada = fresh(world.ada)
    assert (ada.commander_name, ada.perks, ada.doctrine_style, ada.doctrine_keeps) == ("Vex", [], "turtle", False)


@pytest.mark.parametrize(("xp", "expected"), [(999, (1, 999, 1000)), (1000, (2, 0, 2000)), (120_005, (8, 5, 0))])
def test_progress_counts_from_the_present_rank(xp, expected):
    progress = rank_progress(Player(xp=xp), standard())
    assert (progress.rank, progress.earned, progress.needed) == expected


def test_language_and_zone_follow_the_player(world):
    page_client(world.ada).post("/language/", {"language": "de"})
    assert api_client(world.ada).patch("/api/v1/me/", {"time_zone": "Asia/Tokyo"}).json()["language"] == "de"
    text = page_client(world.ada).get("/account/").text
    assert '<html lang="de"' in text and "JST" in text
    assert '<html lang="en"' in page_client().get("/login/").text
    for bad in ({"time_zone": "../etc"}, {"language": "tlh"}):
        assert api_client(world.ada).patch("/api/v1/me/", bad).status_code == 400
    page_client(world.ada).post("/account/preferences/", {"language": "", "time_zone": ""})
    assert (fresh(world.ada).language, fresh(world.ada).time_zone) == ("", "")


def test_a_bot_keeps_its_player_active_but_not_present_or_visiting(time):
    ada = make_player("ada")
    left_at, browser, program = time(), page_client(ada), bot("ada")
    time.advance(days=3)
    program.get("/api/v1/me/")
    assert (fresh(ada).last_active_at, fresh(ada).previous_visit_ended_at) == (time(), None)
    time.advance(seconds=5)
    back_at = time()
    assert browser.get("/account/").context["user"].previous_visit_ended_at == left_at
    time.advance(seconds=30)
    browser.get("/account/")
    assert fresh(ada).last_active_at == back_at
    time.advance(minutes=5)
    browser.get("/account/")
    assert fresh(ada).previous_visit_ended_at == left_at and not is_present(fresh(ada))


def test_strangers_see_nothing_private(world):
    Player.objects.update(email="secret@example.org")
    for path in ("/api/v1/players/", f"/api/v1/players/{world.ada.pk}/", f"/players/{world.ada.pk}/"):
        response = page_client(world.cy).get(path)
        assert response.status_code == 200 and "secret@" not in response.text
    assert page_client().get("/api/v1/players/999999/").status_code == 404


def test_the_pages_open_without_a_season(time):
    ada = make_player("ada")
    for path in (f"/players/{ada.pk}/", "/account/", "/account/commander/"):
        assert page_client(ada).get(path).status_code == 200


def test_query_counts_do_not_grow(world):
    client, ada = page_client(world.ada), world.ada
    routes = ["players/", f"players/{ada.pk}/", "me/", "me/commander/", "me/export/", "tokens/"]
    paths = [
        f"/players/{ada.pk}/",
        "/account/",
        "/account/commander/",
        "/login/",
        *(f"/api/v1/{route}" for route in routes),
    ]

    def counts_after_adding(names):
        for name in names:
            make_player(name, world.blue)
            issue_token(player=ada)
            under_gate(lambda season: record(MEMBER_JOINED, player=ada, clan=world.red))
        counts = {}
        for path in paths:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            counts[path] = len(queries)
        return counts

    world.give_influence(ada, "Alpha")
    assert counts_after_adding("a") == counts_after_adding("bcdefghijk")
