"""Each race has one right outcome. Without the gate's lock, the first of them is lost."""

import pytest

from accounts.services.closing import ban_player, delete_account
from battles.events import BATTLE_RESULTS
from battles.matches.services.deadlines import advance_match
from battles.matches.services.line_ups import sign_up
from battles.matches.services.reports import confirm_report, dispute_report, report_result
from battles.matches.services.rulings import rule_on_match
from battles.models import Battle
from core.models import Event
from seasons.lifecycle import end_season
from seasons.membership.services import kick_member
from tests.battles.support import seat
from tests.matches.support import attack, duel, make_referee, match_of, reported, state, won
from tests.support.races import race, refusals
from tests.support.world import fresh

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]

EITHER_FIRST = pytest.mark.parametrize("order", [1, -1])


def results():
    return Event.objects.filter(kind__in=[kind.key for kind in BATTLE_RESULTS]).count()


def reports_at_once(world, battle, *winners):
    pairs = zip((world.ada, world.cy), winners, strict=True)
    return race(*(lambda by=by, it=it: report_result(player=by, battle=battle, winner=it) for by, it in pairs))


@pytest.mark.parametrize(
    ("winners", "outcome"),
    [
        (("attacker", "attacker"), ("closed", "attacker")),
        (("draw", "draw"), ("closed", "draw")),
        (("attacker", "defender"), ("disputed", None)),
    ],
)
def test_two_reports_at_once_agree_or_make_a_dispute(world, winners, outcome):
    battle = duel(world)
    assert refusals(reports_at_once(world, battle, *winners)) == []
    assert (state(battle), results()) == (outcome, outcome[0] == "closed")


def test_without_the_locks_two_reports_miss_each_other(world, monkeypatch):
    battle = duel(world)
    monkeypatch.setattr("core.actions.gate.lock_world", lambda: None)
    monkeypatch.setattr("battles.matches.services.progress.lock_battle", lambda pk: Battle.objects.get(pk=pk))
    reports_at_once(world, battle, "attacker", "defender")
    assert (state(battle), match_of(battle).reports.count()) == (("reported", None), 2)
    match_of(battle).reports.last().delete()  # For the audit that follows each test.


def test_of_two_who_sign_up_for_the_last_place_one_gets_it(world):
    battle = attack(world, world.ada)
    outcomes = race(*(lambda player=player: sign_up(player=player, battle=battle) for player in (world.cy, world.di)))
    assert refusals(outcomes) == ["side_full"]


@EITHER_FIRST
def test_a_confirmation_and_two_timers_apply_the_result_once(world, time, order):
    battle = reported(world)
    time.advance(days=1)
    timer = lambda: advance_match(battle_id=battle.pk)  # noqa: E731
    assert refusals(race(*[lambda: confirm_report(player=world.cy, battle=battle), timer, timer][::order])) == []
    assert (results(), world.influence(world.ada, "Alpha").points, fresh(world.ada).rating) == (1, 260, 1516)


def test_a_dispute_in_the_last_second_beats_a_timer_that_comes_early(world, time):
    battle = reported(world)
    time.advance(days=1, seconds=-1)
    race(
        lambda: advance_match(battle_id=battle.pk), lambda: dispute_report(player=world.cy, battle=battle, reason="No")
    )
    assert (state(battle), results()) == (("disputed", None), 0)


@EITHER_FIRST
def test_a_ruling_at_the_seasons_end_changes_the_map_before_the_victory_or_not_at_all(world, order):
    battle, referee = won(world), make_referee()
    ruling = lambda: rule_on_match(player=referee, battle_id=battle.pk, winner="defender", reason="Wrong")  # noqa: E731
    assert refusals(race(*[ruling, end_season][::order])) == []
    too_late = {"kind": "record_only"} in match_of(battle).rulings.get().effects
    assert world.season.victory.clan == world.planet("Alpha").clan == (world.red if too_late else world.blue)
    assert (state(battle), fresh(world.cy).rating) == (("closed", "defender"), 1516)


@EITHER_FIRST
@pytest.mark.parametrize("how", ["kick", "ban", "delete"])
def test_a_player_who_is_removed_as_they_concede_has_conceded_or_has_no_say(world, how, order):
    world.give_influence(world.cy, "Alpha")
    battle = attack(world, world.ada)
    sign_up(player=world.di, battle=battle)
    removal = {
        "kick": lambda: kick_member(player=world.cy, member=world.di),
        "ban": lambda: ban_player(player=world.di),
        "delete": lambda: delete_account(player=world.di),
    }[how]
    outcomes = race(*[removal, lambda: report_result(player=world.di, battle=battle, winner="attacker")][::order])
    if refusals(outcomes):
        assert (state(battle), battle.seats.count(), results()) == (("to_play", None), 1, 0)
    else:
        assert (state(battle), seat(battle, world.di).rating_change, results()) == (("closed", "attacker"), -16, 1)
