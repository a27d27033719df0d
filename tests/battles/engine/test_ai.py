"""Seeded matches, small enough for the suite. docs/organisers/balance.md has the full ones."""

import pytest

from battles.engine import autopilot_orders, dump, play, run_autopilots, simulate, start
from battles.engine.arena import Contender, Match, Score, arena_setup, play_match
from core.ruleset.doctrines import STYLES
from tests.battles.engine.boards import RULES, board

pytestmark = pytest.mark.standalone

VETERAN = Contender(tier=1)


def score(games, *match):
    total = Score()
    for result in play_match(RULES, Match(*match), games, seed=1):
        total.add(*result)
    assert total.turn_limit < games / 10
    return total


def test_the_recruit_answers_a_threat_with_the_dearest_unit_it_can_afford_and_upgrades_with_the_rest():
    state = board("| . . . . . . |", "| . . . E1 . . |", attacker={"level": "recruit", "units": ["b1", "h1", "g1"]})
    assert autopilot_orders(state, 0) == [{"deploy": "h1", "lane": 1}, {"upgrade": "income"}]


@pytest.mark.parametrize("level", ["veteran", "admiral"])
def test_a_deadly_threat_is_answered_before_any_investment(level):
    state = board("| . . . . . . . . |", "| . . B1 . . . . . |", attacker={"level": level})
    state.bases[0] = 10
    assert any(order.get("lane") == 1 for order in autopilot_orders(state, 0))


@pytest.mark.parametrize("level", ["recruit", "veteran", "admiral"])
def test_an_autopilots_orders_are_legal_change_nothing_and_owe_nothing_to_the_dice(level):
    state = start(RULES, arena_setup(RULES, Match(Contender(level), VETERAN, towers=2), "attacker", 1), 1)
    for _ in range(6):
        run_autopilots(state, max_turns=8)
        if state.over:
            break
        before, other_dice = dump(state), state.copy()
        other_dice.seed += 1
        orders = autopilot_orders(state, 0)
        assert dump(state) == before
        assert run_autopilots(other_dice, max_turns=1)[0]["orders"] == orders
        play(state.copy(), 0, orders, end_turn=True)


def test_the_veteran_beats_the_recruit():
    assert score(40, VETERAN, Contender("recruit", tier=1)).a_wins >= 32


def test_the_admiral_beats_the_veteran():
    assert score(4, Contender("admiral", tier=1), VETERAN).a_wins >= 3


@pytest.mark.parametrize("style", STYLES)
def test_no_doctrine_dominates_or_is_hopeless(style):
    others = tuple(other for other in STYLES if other != style)
    assert 30 <= score(100, Contender(styles=(style,), tier=1), Contender(styles=others, tier=1)).a_wins <= 65


def test_even_battles_are_fair_and_two_towers_help_the_defender():
    bare, guarded = (score(200, VETERAN, VETERAN, 1, towers).defender_wins / 200 for towers in (0, 2))
    assert 0.4 <= bare <= 0.6
    assert 0.10 <= guarded - bare <= 0.25


def test_technology_helps():
    assert score(60, Contender(), VETERAN).a_wins > 36


@pytest.mark.parametrize("commanders", [1, 2, 3, 4])
def test_a_team_beats_the_chickens_about_half_the_time(commanders):
    assert 15 <= score(50, VETERAN, None, commanders).a_wins <= 35


def test_one_set_up_gives_different_battles_by_seed():
    setup = arena_setup(RULES, Match(*[Contender(styles=("balanced",), tier=1)] * 2), "attacker", 0)
    results = [simulate(RULES, setup, seed) for seed in range(12)]
    assert {result.winner for result in results} == {"attacker", "defender"}
    assert len({result.turns for result in results}) > 8
