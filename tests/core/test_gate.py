import pytest

from campaign.models import LedgerEntry, Planet, Wallet
from clans.models import Player
from core.actions import gate
from core.actions.current_season import current_season, world_revision
from core.actions.gate import action
from core.actions.refusals import Refusal, refusal_of
from core.events import EventKind, record, writing
from core.fast_queries.rows import add_to_row, read_row
from core.models import Event, Season, World
from seasons.creation import create_season
from seasons.lifecycle import mark_paused, mark_started
from tests.support.world import line_galaxy, make_player, under_gate

STATES = ["preparing", "running", "paused", "ended"]
NOISE = EventKind("test_noise", "Something happened.", newsworthy=False)


@action
def echo(**arguments):
    return arguments


def code_of(act, **arguments):
    refusal = refusal_of(act, **arguments)
    return refusal and refusal.code


@pytest.mark.parametrize(
    ("when", "codes"),
    [
        (gate.RUNNING, ["season_preparing", None, "season_paused", "season_ended", "no_season"]),
        (gate.PREPARING, [None, "season_running", "season_paused", "season_ended", "no_season"]),
        (gate.UNLESS_PAUSED, [None, None, "season_paused", None, None]),
        (gate.ALWAYS, [None] * 5),
    ],
)
def test_an_action_runs_only_in_its_states(world, when, codes):
    act, seen = action(when=when)(lambda: None), []
    for status in STATES:
        Season.objects.update(status=status)
        seen.append(code_of(act))
    World.objects.update(season=None)
    assert [*seen, code_of(act)] == codes


def test_arguments_are_read_again_under_the_lock(world):
    planet = world.planet("Alpha")
    Planet.objects.update(name="Renamed")
    Player.objects.update(xp=7)
    seen = echo(planet=planet, player=world.ada, amount=3)
    assert (seen["planet"].name, seen["player"].xp, seen["amount"]) == ("Renamed", 7, 3)
    assert seen["planet"].biome == "terran"
    assert seen["player"].date_joined == world.ada.date_joined
    assert planet.name == "Alpha"


def test_a_vanished_row_a_past_season_and_a_closed_account_are_refused(world):
    gone, old = make_player("gone"), world.planet("Alpha")
    Player.objects.filter(pk=gone.pk).delete()
    assert code_of(echo, player=gone) == "not_found"

    Player.objects.filter(pk=world.bob.pk).update(is_active=False)
    assert code_of(echo, player=world.bob) == "account_closed"
    assert code_of(action(by_anyone=True)(lambda player: None), player=world.bob) is None

    Season.objects.update(status="ended")
    create_season(galaxy=line_galaxy(), rules=world.rules, timetable=old.season.timetable, seed=2)
    under_gate(mark_started)
    assert code_of(echo, planet=old) == code_of(echo, season=old.season) == "past_season"
    assert code_of(gate.require_playable, season_id=old.season_id) == "past_season"


def test_an_inner_action_joins_the_outer_one(world):
    @action
    def outer(*, planet):
        planet.name = "Unsaved"
        return planet, echo(planet=planet)["planet"], current_season() is gate.require_action().season

    revision = world_revision()
    given, received, shares_the_season = outer(planet=world.planet("Alpha"))
    assert received is given
    assert shares_the_season
    assert world_revision() == revision + 1
    assert gate.current_action() is None


def test_an_inner_action_sees_the_state_that_the_outer_one_set(world):
    assert code_of(under_gate, work=lambda season: (mark_paused(season), echo())) == "season_paused"
    assert world.season.status == "running"


def test_news_is_pushed_after_the_commit_and_never_after_a_refusal(
    world, monkeypatch, django_capture_on_commit_callbacks
):
    pushed = []
    monkeypatch.setattr(writing, "push", lambda group, message: pushed.append((group, message["latest"])))

    @action
    def pay(*, refuse):
        world.give(world.ada, credits=5)
        record(NOISE)
        if refuse:
            raise Refusal("no", "No.")

    before = LedgerEntry.objects.count(), Event.objects.count(), world_revision()
    with django_capture_on_commit_callbacks(execute=True):
        assert code_of(pay, refuse=True) == "no"
    assert (LedgerEntry.objects.count(), Event.objects.count(), world_revision()) == before
    assert (world.wallet(world.ada).credits, pushed) == (1000, [])

    with django_capture_on_commit_callbacks(execute=True):
        pay(refuse=False)
        assert pushed == []
    assert pushed == [("events.public", Event.objects.latest("pk").pk)]


def test_nothing_is_recorded_outside_an_action(db):
    with pytest.raises(RuntimeError, match="inside an @action"):
        record(NOISE)


def test_observers_hear_once_how_long_the_gate_was_held(world, monkeypatch):
    held = []
    monkeypatch.setattr(gate, "observers", [held.append])
    under_gate(lambda season: echo())
    assert len(held) == 1
    assert held[0] > 0


def test_the_prepared_statements_match_the_orm(world):
    world.give(world.ada, credits=5)
    key = {"season_id": world.season.pk, "player_id": world.ada.pk}
    assert not add_to_row(Wallet, key, "credits", -1006)
    assert add_to_row(Wallet, key, "credits", -1005)
    assert add_to_row(Wallet, key, "credits", 2**40)
    assert read_row(Wallet, **key).credits == Wallet.objects.get(**key).credits == 2**40
    assert read_row(Wallet, **key | {"player_id": 0}) is None
    assert not add_to_row(Wallet, key | {"player_id": 0}, "credits", 1)
