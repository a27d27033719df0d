import re

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from campaign.models import Fleet, Planet
from clans.models import Player
from core.actions.jobs import run_due_jobs
from organiser.roles import REFEREES
from seasons.lifecycle import pause_season, resume_season
from tests.battles.support import duel, problems
from tests.organiser.support import staff
from tests.support.world import api_client, fresh, make_player, page_client


@pytest.fixture
def world(make_world):
    return make_world(rules={"autohost": {"referee": True}})


@pytest.fixture
def battle(world):
    Planet.objects.update(external_map="Comet Catcher")
    battle = duel(world)
    run_due_jobs()
    return battle


@pytest.fixture
def report(battle):
    referee = make_player("referee")
    referee.user_permissions.add(Permission.objects.get(codename="report_battle"))

    def send(player=referee, **body):
        return api_client(player).post(f"/api/v1/battles/{battle.pk}/report/", {"winner": "attacker", **body})

    return send


def test_the_autohost_announces_the_battle_and_nobody_plays_it_here(world, battle):
    client = api_client(world.ada)
    shown = client.get(f"/api/v1/battles/{battle.pk}/").json()
    assert (shown["status"], shown["external_map"], shown["state"]) == ("running", "Comet Catcher", None)
    assert client.get(f"/api/v1/battles/{battle.pk}/replay/").json()["frames"] == []
    for path, body in (("orders", {"turn": 0}), ("seat", {"autopilot": True}), ("preview", {})):
        assert client.post(f"/api/v1/battles/{battle.pk}/{path}/", body).json()["code"] == "refereed"


def test_a_result_reported_twice_counts_once(world, battle, report):
    wormhole = battle.planet.structures.get()

    assert [report(destroyed=[wormhole.pk]).json()["winner"] for _ in range(2)] == ["attacker"] * 2
    assert report(winner="defender").json()["code"] == "already_reported"

    assert (world.influence(world.ada, "Alpha").points, fresh(world.ada).rating) == (260, 1516)
    assert not fresh(wormhole).working
    assert problems(world, replays=True) == []


def test_a_report_needs_the_permission_and_this_planets_structures(world, battle, report):
    assert report(world.ada).status_code == 403
    assert report(winner="nobody").status_code == 400
    assert report(destroyed=[world.planet("Bravo").structures.get().pk]).json()["code"] == "unknown_structure"
    assert fresh(battle).status == "running"


def test_an_unreported_battle_is_called_off_at_a_deadline_that_a_pause_moves(world, battle, report, time):
    pause_season()
    time.advance(days=1)
    assert report().json()["code"] == "season_paused"
    resume_season()
    time.advance(minutes=179)
    run_due_jobs()
    assert fresh(battle).status == "running"
    time.advance(minutes=1)
    assert report().json()["code"] == "past_deadline"

    run_due_jobs()

    assert (fresh(battle).status, Fleet.objects.get().ships) == ("called_off", 3)
    assert report().status_code == 409


def test_a_report_is_in_the_log_once_from_wherever_it_came(world, battle, report):
    report(winner="draw")
    assert [(entry.user.username, entry.object_id) for entry in LogEntry.objects.all()] == [("referee", str(battle.pk))]


def test_a_referee_neither_reports_nor_calls_off_a_match_of_their_clan(world, battle, report):
    biased = staff("biased", REFEREES)
    Player.objects.filter(pk=biased.pk).update(clan=world.red, role="member", joined_clan_at=battle.started_at)
    assert report(biased).json()["code"] == "own_match"
    page_client(biased).post(f"/admin/battles/battle/{battle.pk}/do/call_off_battle/", {"reason": "We are losing"})
    assert fresh(battle).running


def test_no_link_on_a_referees_admin_pages_is_forbidden(world, battle):
    client, seen, waiting = page_client(staff("judge", REFEREES)), set(), {"/admin/"}
    while waiting:
        seen.add(address := waiting.pop())
        page = client.get(address, follow=True)
        assert page.status_code == 200, address
        waiting |= set(re.findall(r'href="(/admin/[^"?#]*)', page.content.decode())) - seen
    assert f"/admin/battles/battle/{battle.pk}/change/" in seen
