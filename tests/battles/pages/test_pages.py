import json
import re

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.template import RequestContext, Template
from django.test import RequestFactory
from django.test.utils import CaptureQueriesContext

from battles.models import Battle, RoomEntry
from battles.services.closing import call_off_battle
from battles.services.practice import play_again, start_practice
from campaign.models import Planet
from campaign.services.ships import send_ships
from clans.models import Player
from core.actions.jobs import run_due_jobs
from tests.battles.pages.scenes import REFEREED, WEAK_BASES, siege, wide_galaxy
from tests.battles.support import duel, enter, finish, invade, seat
from tests.support.world import fresh, make_player, page_client


def html(path, player=None, status=200):
    response = page_client(player).get(path)
    assert response.status_code == status
    return response.content.decode()


def submit(player, path, page="/", **fields):
    return page_client(player).post(path, {"action_page": page, **fields})


def panel(tag, reader, **context):
    request = RequestFactory().get("/")
    request.user, request.session = fresh(reader), {}
    return Template(f"{{% load battle_panels %}}{{% {tag} %}}").render(RequestContext(request, context))


def listed(page):
    return [int(pk) for pk in re.findall(r'id="battle-row-(\d+)"', page)]


def test_only_a_seated_player_gets_the_controls_and_nobody_the_seed(world):
    battle = duel(world, in_person=True)
    pages = {who: html(f"/battles/{battle.pk}/", who) for who in (world.ada, world.bob, None)}
    assert ['id="end-turn"' in page for page in pages.values()] == [True, False, False]
    assert ["You are watching" in page for page in pages.values()] == [False, True, True]
    assert not any(str(battle.seed) in page for page in pages.values())


def test_an_unknown_battle_is_missing(world):
    html("/battles/999/", status=404)


def test_names_stay_text(world):
    Player.objects.filter(pk=world.ada.pk).update(username="</script><b>")
    battle = duel(world, in_person=True)
    page = html(f"/battles/{battle.pk}/")
    setting = json.loads(re.search(r'id="battle-setting"[^>]*>(.*?)</script>', page)[1])
    assert setting["commanders"][0]["name"] == "</script><b>"
    finish(battle)
    assert not any("</script><b>" in each for each in (page, *map(html, (f"/battles/{battle.pk}/", "/room/"))))


def test_the_report_shows_the_result_the_influence_and_the_structures(world):
    world.place("mine", "Alpha")
    battle = duel(world)
    battle.seats.update(gave_orders=True)

    def wreck(state):
        wormhole, mine = sorted(state.structures(), key=lambda structure: structure.setup.id)
        wormhole.health -= 1
        mine.health, mine.destroyed_by = 0, 0

    finish(battle, arrange=wreck)
    page = html(f"/battles/{battle.pk}/", world.ada)
    report = page[page.index('id="report"') :]
    assert "Victory" in page
    assert "Defeat" in html(f"/battles/{battle.pk}/", world.cy)
    assert f"+{seat(battle, world.ada).influence}<" in report
    assert f">{seat(battle, world.cy).rating_change}<" in report
    for words in ("XP for the victory", "3 ships", "Destroyed by ada", "Damaged: ", "Red attacks"):
        assert words in report


def test_a_battle_that_was_called_off_says_so(world):
    battle = duel(world)
    call_off_battle(battle=battle)
    page = html(f"/battles/{battle.pk}/", world.ada)
    assert "the ships are in orbit again" in page
    assert "What each player got" not in page


def test_only_a_referee_sees_the_form_and_reports(make_world):
    world = make_world(rules=REFEREED)
    mine = world.place("mine", "Alpha")
    battle = duel(world)
    world.merc.user_permissions.add(Permission.objects.get(codename="report_battle"))
    page, target = f"/battles/{battle.pk}/", f"/battles/{battle.pk}/report/"
    assert [target in html(page, who) for who in (world.merc, world.ada, None)] == [True, False, False]

    assert submit(world.ada, target, page, winner="attacker").status_code == 403
    assert submit(world.merc, target, page, winner="nobody").status_code == 400
    assert fresh(battle).running
    assert submit(world.merc, target, page, winner="attacker", destroyed=[mine.pk]).status_code == 302
    assert (fresh(battle).winner, fresh(mine).health_percent) == ("attacker", 0)
    assert all(words in html(page) for words in ("Reported by", "Destroyed"))


def test_entering_changing_and_leaving_the_room(world):
    choices = RoomEntry.objects.values_list("autopilot", "mercenary")
    submit(world.ada, "/room/enter/", command="person")
    assert choices.get() == (False, False)
    submit(world.ada, "/room/enter/", command="autopilot", mercenary="on")
    assert choices.get() == (True, True)
    assert submit(world.ada, "/room/enter/", "/room/", command="asleep").status_code == 400
    submit(world.ada, "/room/leave/")
    assert not choices.exists()


def test_the_room_foresees_the_pick_and_says_why_ships_wait(world):
    send_ships(player=world.ada, planet=world.planet("Cobalt"), ships=2)
    assert "because you are not in the battle room" in html("/room/", world.ada)
    assert "because you are not" not in html("/room/", world.bob)
    enter(world.ada)
    assert re.search(r'class="matchup".*Cobalt.*ada.*Militia', html("/room/"), re.DOTALL)


@pytest.mark.parametrize("path", ["/room/", "/battles/", "/practice/"])
def test_pages_open_without_a_season(time, path):
    assert "<h1>" in html(path, make_player("early"))


def test_a_player_in_person_is_called_from_other_pages(world):
    battle = duel(world, in_person=True)
    assert "Your battle is on: Alpha" in html("/practice/", world.ada)
    assert "Your battle is on" not in html(f"/battles/{battle.pk}/", world.ada) + html("/practice/", world.bob)
    finish(battle)
    assert "Your battle is on" not in html("/practice/", world.ada)


def test_the_list_filters(world):
    won = finish(duel(world))
    running = invade(world, world.bob, "Cobalt")
    practice = start_practice(player=world.di, level="recruit")
    assert listed(html("/battles/")) == [running.pk, won.pk]
    assert listed(html("/battles/?result=attacker")) == [won.pk]
    assert listed(html("/battles/?planet=coba")) == listed(html("/battles/?player=BOB")) == [running.pk]
    assert listed(html("/battles/?kind=practice")) == [practice.pk]
    assert "Select a valid choice" in html("/battles/?kind=brawl", status=400)
    assert listed(panel("planet_battles planet", world.di, planet=world.planet("Alpha"))) == [won.pk]
    assert listed(panel("player_battles player", world.di, player=world.bob)) == [running.pk]


def test_a_friend_finds_the_challenge(world):
    cobalt = world.planet("Cobalt")
    answer = submit(world.ada, "/practice/start/", against="friend", friend="CY", side="defender", planet=cobalt.pk)
    battle = Battle.objects.get()
    assert answer["Location"] == f"/battles/{battle.pk}/"
    assert seat(battle, world.cy).side == "attacker"
    assert listed(html("/practice/", world.cy)) == [battle.pk]
    assert "Your battle is on: Cobalt" in html("/room/", world.cy)


def test_the_swarm_defends_any_map_in_practice(world):
    for planet in ("", world.planet("Cobalt").pk):
        submit(world.ada, "/practice/start/", against="chickens", side="defender", planet=planet)
    battles = Battle.objects.order_by("pk")
    assert [(battle.name, battle.opposition, battle.board["swarm"]["wave"]) for battle in battles] == [
        ("Arena", "chickens", 0),
        ("Cobalt", "chickens", 0),
    ]


@pytest.mark.parametrize(
    "choices",
    [{"against": "admiral", "side": "defender"}, {"against": "chickens"}, {"against": "friend", "friend": "cy"}],
)
def test_play_again_repeats_the_opponent_the_map_and_the_side(world, choices):
    submit(world.ada, "/practice/start/", **{"side": "attacker", "planet": world.planet("Cobalt").pk, **choices})
    first = Battle.objects.get()
    assert "Play again" not in html(f"/battles/{first.pk}/", world.bob)
    assert f'action="/battles/{first.pk}/again/"' in html(f"/battles/{first.pk}/", world.ada)
    submit(world.ada, f"/battles/{first.pk}/again/")
    second = Battle.objects.exclude(pk=first.pk).get()
    assert second.setup == first.setup
    assert second.seed != first.seed


@pytest.mark.parametrize(("friend", "cause"), [("nemo", "no player of that name"), ("ada", "cannot fight yourself")])
def test_a_refused_challenge_names_its_cause_and_keeps_the_name(world, friend, cause):
    answer = submit(world.ada, "/practice/start/", "/practice/", against="friend", friend=friend, side="attacker")
    assert cause in answer.content.decode()
    assert f'value="{friend}"' in answer.content.decode()
    assert not Battle.objects.exists()


def test_odds_are_asked_awaited_and_shown(make_world):
    world = make_world(rules=WEAK_BASES)
    client, path = page_client(world.ada), f"/odds/{world.planet('Alpha').pk}/"
    assert "Simulate" in panel("planet_odds planet", world.ada, planet=world.planet("Alpha"))
    assert client.post(f"{path}ask/", {"commanders": 9, "action_page": "/room/"}).status_code == 400
    client.post(f"{path}ask/", {"commanders": 2})
    assert "hx-get" in client.get(path).content.decode()
    run_due_jobs()
    answer = client.get(path).content.decode()
    assert re.search(r"\d+% <small>± \d+", answer)
    assert "hx-get" not in answer


def test_query_counts_do_not_grow(make_world):
    world = make_world(galaxy=wide_galaxy())
    client = page_client(world.ada)

    def count(path):
        client.get(path)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        return len(queries)

    def counts(battle):
        lists = ["/room/", "/battles/", "/practice/", f"/odds/{battle.planet_id}/"]
        running = count(f"/battles/{battle.pk}/")
        finish(battle, "defender")
        start_practice(player=world.ada, level="recruit")
        world.give(world.ada, ships=3)
        subjects = {"planet": world.planet("Alpha"), "player": world.ada}
        with CaptureQueriesContext(connection) as panels:
            for tag in ("planet_battles planet", "planet_odds planet", "player_battles player"):
                panel(tag, world.ada, **subjects)
        return [len(panels), running, count(f"/battles/{battle.pk}/"), *map(count, lists)]

    world.place("tower_railgun", "Alpha")
    few = counts(duel(world))
    for _ in range(3):
        start_practice(player=world.ada, opponent=world.cy)
    assert counts(siege(world)) == few


def test_play_again_does_not_take_another_planet_of_the_same_name(world):
    first = start_practice(player=world.ada, level="recruit")
    Planet.objects.filter(pk=world.planet("Cobalt").pk).update(name=first.name)
    assert play_again(player=world.ada, battle=first).map_document == first.map_document


def test_a_challenge_without_a_clock_still_calls_the_friend(world):
    battle = start_practice(player=world.ada, opponent=world.bob, guided=True)
    called = [f'href="/battles/{battle.pk}/"' in html("/rules/", player) for player in (world.ada, world.bob)]
    assert called == [False, True]
