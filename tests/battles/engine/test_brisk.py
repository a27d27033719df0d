"""The mechanics that only the brisk rules turn on, and the veteran that knows them."""

import pytest
from pydantic import ValidationError

from battles.engine import autopilot_orders, dump, replay, run_autopilots, start, view
from battles.engine.ai.lane_summary import summarise_lanes
from battles.engine.arena import Contender, Match, arena_setup
from battles.engine.state import DEFENDER
from core.ruleset import brisk, merged, standard
from core.ruleset.loading import battle_numbers
from tests.battles.engine.boards import RULES, board, drawn, end_turn, happened, rules_with

pytestmark = pytest.mark.standalone

BRISK = brisk().battle
COUNTERS = rules_with(capture=False, counter_percent=50, units={"b1": {"counters": ["e"]}, "c1": {"counters": ["e"]}})
SIEGE = rules_with(siege_damage=7)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("| . b1 E2 . . |", "| . b1:20 E2:100 . . |"),
        ("| . e1 B1 . . |", "| . e1:70 B1:25 . . |"),
        ("| . b1 F1 . . |", "| . b1:15 F1:60 . . |"),
        ("| . . . e1 C1 |", "| . . . e1:56 C1 |"),
    ],
    ids=["attack", "counterattack", "another line", "garrison"],
)
def test_a_unit_hits_the_lines_it_counters_harder(before, after):
    assert drawn(end_turn(board(before, rules=COUNTERS))) == after


def test_a_counter_must_name_a_line():
    with pytest.raises(ValidationError, match="`a1` counters `z`, which is no line"):
        rules_with(units={"a1": {"counters": ["z"]}})


def test_each_line_counters_two_and_is_countered_by_two():
    prey = sorted(unit.line for kind in BRISK.open_units() for unit in BRISK.countered(kind))
    assert prey == sorted(2 * "abcdefgh")


def test_each_lane_with_a_unit_in_the_enemys_half_costs_the_base_once():
    lanes = ("| . . . b1 b1 . . . . |", "| . . . b1 . . . . . |", "| . . . . b1 b1 . . . |", "| . B1 . . . . . . . |")
    state = board(*lanes, rules=SIEGE)
    blows = [(blow["lane"], blow["origin"], blow["siege"], blow["health"]) for blow in happened(state, "attack")]
    assert blows == [(0, 5, True, 193), (2, 6, True, 186)]
    assert state.bases == [200, 186]
    assert state.commanders[0].base_damage == 14


@pytest.mark.parametrize(("lane", "winner"), [("| . . . . B1 . . . |", DEFENDER), ("| . . . . . B1 . . |", None)])
def test_the_defenders_siege_can_win(lane, winner):
    state = board(lane, rules=SIEGE, to_move=DEFENDER)
    state.bases[0] = 7
    assert end_turn(state).winner == winner


def test_teams_share_their_gold_and_get_larger_bases_and_defenders_more_gold():
    rules = rules_with(base_health_per_ally=30, defender_gold=[5, 8], shared_starting_gold=True)
    for size, health, share, gold in ((1, 200, 100, 105), (2, 230, 50, 58), (3, 260, 33, 41)):
        state = start(rules, arena_setup(rules, Match(Contender(), Contender(), size), "attacker", 0), 0)
        assert state.bases == list(view(state)["full_bases"].values()) == [health, health]
        assert [commander.gold for commander in state.commanders] == [share] * size + [gold] * size


@pytest.mark.parametrize("enemy", ["c3", "e1", "f1", "g3"])
def test_the_veteran_answers_with_a_counter(enemy):
    lines = []
    for seed in range(10):
        state = board(f"| . . . {enemy.upper()} . . . . |", rules=BRISK, seed=seed)
        lines += [BRISK.units[order["deploy"]].counters for order in autopilot_orders(state, 0) if "deploy" in order]
    assert sum(enemy[0] in counters for counters in lines) >= 8


def test_the_veteran_answers_the_enemy_that_will_get_through():
    state = board("| . . . . . e3 A1 . . . |", "| . . . . . a1 E1 . . . |", rules=BRISK)
    state.commanders[0].gold, state.commanders[0].income, state.commanders[0].deployed = 60, 500, 1
    state.commanders[0].damage_level = state.commanders[0].health_level = 9
    assert next(order["lane"] for order in autopilot_orders(state, 0)) == 1


def test_the_forecast_copes_with_an_enemy_that_part_of_a_blow_kills():
    (lane,) = summarise_lanes(board("| . b2 d1 a3 . H1 C2 D3 . |", rules=BRISK), 0)
    assert lane.foes == []


@pytest.mark.parametrize("match", [Match(Contender(), Contender(), 2, towers=2), Match(Contender(), None, 3)])
def test_a_brisk_battle_replays(match):
    setup = arena_setup(BRISK, match, "attacker", 3)
    state = start(BRISK, setup, 3)
    assert dump(replay(BRISK, setup, 3, run_autopilots(state))) == dump(state)


def test_the_classic_game_has_none_of_them():
    assert (RULES.counter_percent, RULES.siege_damage, RULES.base_health_per_ally, RULES.defender_gold) == (0, 0, 0, ())


def test_a_ruleset_file_chooses_its_numbers_and_then_changes_them():
    assert merged({"battle_rules": "brisk"}) == brisk()
    assert merged({"battle_rules": "classic"}, brisk()) == standard()
    own = merged({"battle_rules": "brisk", "battle": {"kill_reward": 1}}, merged({"start": {"credits": 7}}))
    assert (own.start.credits, own.battle.kill_reward, own.battle.units) == (7, 1, BRISK.units)
    assert [battle_numbers(rules) for rules in (brisk(), standard(), own)] == ["brisk", "classic", None]
    with pytest.raises(ValidationError, match="'brisk' or 'classic'"):
        merged({"battle_rules": "fast"})
