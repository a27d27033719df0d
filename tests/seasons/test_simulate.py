import json

import pytest
from django.core.management import CommandError
from django.db import connection

from battles.models import Seat
from campaign.models import Wallet
from campaign.services.ships import send_ships
from core.actions.current_season import world_revision
from core.models import Season
from seasons.plans import plan_season
from seasons.simulation.scratch import scratch_site
from seasons.simulation.seasons import play_season
from seasons.simulation.seats import garrison_battles, garrisons_beside_optional_seats
from tests.battles.support import invade
from tests.seasons.support import command

SMALL = ("simulate", "--planets", 10, "--clans", 3, "--players", 2, "--turns", 6, "--json")


def test_one_seed_gives_one_season_and_the_site_is_untouched(world):
    revision = world_revision()
    first, second = json.loads(command(*SMALL, "--seed", 4, "--seeds", 2))["seasons"]
    assert json.loads(command(*SMALL, "--seed", 5)) == second
    assert first["digest"] != second["digest"]
    assert (second["turns"], second["audit_ok"], len(second["planets_by_clan"])) == (6, True, 3)
    assert second["battles"] >= 6
    assert (world_revision(), Season.objects.count()) == (revision, 1)


@pytest.mark.postgres
def test_both_databases_give_the_same_season(db):
    assert command(*SMALL, "--postgres") == command(*SMALL)
    with connection.cursor() as cursor:
        cursor.execute("SELECT datname FROM pg_database WHERE datname LIKE 'planetwars_simulation%'")
        assert cursor.fetchall() == []


@pytest.mark.standalone
def test_a_season_is_played_to_its_end(db, tmp_path):
    rules = tmp_path / "short.toml"
    rules.write_text("victory.domination.percent = 20")
    report = command("simulate", "--planets", 10, "--clans", 2, "--players", 2, "--ruleset", rules, "--seeds", 1)
    assert "Won by domination or ascension: 1 of 1" in report


@pytest.mark.standalone
def test_a_broken_world_fails_the_audit(db):
    plan = plan_season(planets=5, seed=1, ai_clans=1, ai_players=1)
    with scratch_site():
        report = play_season(plan, turns=1, after_turn=lambda: Wallet.objects.update(credits=1))
    assert not report.audit_ok
    assert "the ledger says" in report.audit_problems[0]


@pytest.mark.standalone
def test_a_clan_that_gives_no_orders_gains_nothing(db):
    report = json.loads(command(*SMALL, "--clans", 2, "--idle-from", 0))
    assert (report["planets_by_clan"][report["idle_clan"]], report["idle_clan_last"]) == (0, True)
    assert report["insurgencies"] * 10 <= report["battles"] and report["garrisons_beside_optional_seats"] == 0


def test_a_garrison_beside_an_optional_seat_is_counted(make_world):
    world = make_world(rules={"autohost": {"battles_per_turn": 2}})
    world.give_influence(world.cy, "Alpha")
    send_ships(player=world.cy, planet=world.planet("Bravo"), ships=1)
    invade(world, world.ada, others=[world.cy])
    assert (len(garrison_battles(world.season)), garrisons_beside_optional_seats(world.season)) == (1, 0)
    Seat.objects.filter(player=world.cy).update(ships=0)
    assert garrisons_beside_optional_seats(world.season) == 1


def test_postgres_needs_a_server(settings):
    settings.DATABASE_URL = ""
    with pytest.raises(CommandError, match="needs DATABASE_URL"):
        command("simulate", "--postgres")


def test_a_leagues_matches_are_played_or_forfeited_and_one_seed_gives_one_league(db):
    league = ("simulate", "--preset", "league", "--planets", 8, "--clans", 2, "--players", 2, "--turns", 4, "--json")
    report = json.loads(command(*league))
    assert (report["audit_ok"], report["battles"] > report["forfeits"], report["matches_a_player_a_week"] > 0) == (
        True,
    ) * 3
    assert "market" not in report["takeovers_by_cause"]
    assert json.loads(command(*league)) == report
