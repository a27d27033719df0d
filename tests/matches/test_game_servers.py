import re
import runpy

import pytest
from rest_framework.test import APIClient

from accounts.services.game_names import set_game_name
from battles.matches.models import GameServer
from battles.matches.services.game_servers import issue_server_token, revoke_server_token
from campaign.models import Planet
from campaign.services.research import queue_research
from clans.models import Player
from core import clock
from notifications.models import Webhook
from notifications.webhooks.services import set_webhook
from tests.matches.support import disputed, duel, refused, state, wait
from tests.notifications.conftest import receiver  # noqa: F401
from tests.support.mail import serving
from tests.support.site import ROOT, wait_until
from tests.support.world import api_client, make_player, page_client

ADVANTAGES = {
    "structures": {"mine": {"advantage": "+100 points"}, "defences": {"advantage": {"en": "a bunker", "de": "Bunker"}}},
    "research": {"projects": {"deep_drilling": {"advantage": "may build bombers"}}},
}


@pytest.fixture
def admin(world):
    return make_player("admin", is_staff=True, is_superuser=True)


def server_client(token):
    return APIClient(headers={"Authorization": f"Bearer {token}"})


def test_a_token_from_the_admin_reads_and_reports_matches_and_nothing_else(world, admin):
    battle = disputed(world)
    page = page_client(admin).post("/admin/matches/gameserver/do/issue_server_token/", {"name": "Bot", "reason": "New"})
    token = re.search(r"server_[0-9a-f]{64}", page.content.decode())[0]
    assert token not in str(GameServer.objects.values())
    server, report = server_client(token), f"/api/v1/battles/{battle.pk}/report/"
    for method, route in (("get", "me/"), ("post", "orders/"), ("post", f"battles/{battle.pk}/ruling/")):
        assert getattr(server, method)(f"/api/v1/{route}").status_code == 401
    assert server.get("/api/v1/matches/").json()["results"][0]["teams"]["defender"][0]["game_name"] == "cy"

    set_game_name(player=world.cy, game_name="[B]Cyrus")
    assert refused(server.post(report, {"winners": ["cy"]})) == (409, "unknown_winner")
    assert refused(server.post(report, {"winners": ["ada", "[b]cyrus"]})) == (409, "winners_differ")
    assert [server.post(report, {"winners": ["[b]cyrus"]}).json()["winner"] for _ in range(2)] == ["defender"] * 2

    revoke_server_token(server_id=GameServer.objects.get().pk)
    assert server.post(report, {"winner": "defender"}).status_code == 401


def test_a_name_in_the_game_is_one_players_own(world):
    assert api_client(world.ada).patch("/api/v1/me/", {"game_name": " Ace "}).json()["game_name"] == "Ace"
    assert refused(api_client(world.cy).patch("/api/v1/me/", {"game_name": "ACE"})) == (409, "game_name_taken")
    assert Player.objects.exclude(game_name="").count() == 1


def test_structures_and_research_reach_into_the_match(make_league, time):
    world = make_league(**ADVANTAGES)
    world.give_influence(world.ada, "Bravo")
    world.give_influence(world.cy, "Alpha")
    world.give_influence(world.cy, "Echo")
    for type_key, planet in (("mine", "Alpha"), ("mine", "Echo"), ("defences", "Alpha"), ("defences", "Bravo")):
        world.place(type_key, planet)
    world.place("mine", "Bravo", health_percent=0)
    world.give(world.red, credits=1000)
    queue_research(player=world.ada, project="deep_drilling")
    wait(time, minutes=5)
    shown = api_client().get(f"/api/v1/battles/{duel(world).pk}/").json()["match"]["advantages"]
    assert {side: [(it["text"], it["count"]) for it in found] for side, found in shown.items()} == {
        "attacker": [("may build bombers", 1)],
        "defender": [("a bunker", 1), ("+100 points", 2)],
    }


def test_discord_hears_the_players_the_map_and_the_deadline(world, admin, receiver, time):  # noqa: F811
    set_webhook(player=admin, clan_id=None, url=f"{receiver.origin}/news", format="discord", language="en")
    Planet.objects.update(external_map="Comet Catcher")
    set_game_name(player=world.cy, game_name="@everyone")
    battle = duel(world)
    wait(time, seconds=5)
    battle.refresh_from_db()
    deadline = f"<t:{battle.deadline.timestamp():.0f}:f>"
    line = f"ada against \\@\N{ZERO WIDTH SPACE}everyone. Map: Comet Catcher. Deadline: {deadline}."
    assert line in receiver.text("/news")


@pytest.mark.standalone
def test_the_example_server_hears_of_a_match_and_reports_it(live_site, world, admin, settings, time, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    example, secret = runpy.run_path(str(ROOT / "docs/examples/game_server.py")), "known to both"
    assert not example["is_signed"](b"{}", str(int(clock.now().timestamp())), "sha256=00", secret)
    with serving(example["make_server"](live_site, issue_server_token(name="Example")[1], secret, 0)) as server:
        settings.WEBHOOK_HOSTS = [origin := f"http://127.0.0.1:{server.server_address[1]}"]
        set_webhook(player=admin, clan_id=None, url=f"{origin}/", format="json", language="en")
        Webhook.objects.update(secret=secret)
        battle = duel(world)
        wait(time, seconds=5)
        wait_until(lambda: state(battle) == ("closed", "attacker"))
