import pytest

from battles.engine import outcome, play
from battles.engine.state import ATTACKER, DEFENDER
from tests.battles.engine.boards import board, drawn, end_turn, rules_with

pytestmark = pytest.mark.standalone

TURNS = {
    "a unit advances by its speed": ("| a1 . . . . . |", "| . . a1 . . . |"),
    "it stops as soon as it has a target": ("| . a1 . . B1 . |", "| . . . a1 B1 . |"),
    "moving comes after attacking": ("| . b1 . B1 . |", "| . . b1 B1 . |"),
    "a gun stops at its range": ("| . d1 . . . B1 . |", "| . . d1 . . B1 . |"),
    "it stops before the enemy base": ("| . . . a1 . . |", "| . . . . a1 . |"),
    "the foremost moves first": ("| a1 b1 . . . . |", "| . a1 b1 . . . |"),
    "melee strikes back": ("| . b1 E1 . . |", "| . b1:25 E1:80 . . |"),
    "a gun does not strike back": ("| . b1 C1 . . |", "| . b1 C1:20 . . |"),
    "melee strikes back at a gun next to it": ("| . c1 B1 . . |", "| . c1:20 B1:35 . . |"),
    "a gun shoots past friends": ("| . c1 e1 E1 . . |", "| . c1 e1:75 E1:60 . . |"),
    "two units can kill each other": ("| . a1 A1 . . |", "| . . . . . |"),
    "the killer moves on": ("| . e1 B1:5 . . . |", "| . . e1:80 . . . |"),
    "the next attacker aims at the next enemy": ("| . d1 c1 B1:5 E1 . . |", "| . d1 c1 . E1:85 . . |"),
    "nothing hurts a unit on its base field": ("| b1 E1 . . . |", "| b1 E1:80 . . . |"),
    "a gun that killed from its base field steps out": ("| d1 . B1:5 B1 . . |", "| . d1 . B1 . . |"),
    "a melee garrison strikes back": ("| . . . e1 B1 |", "| . . . e1:80 B1 |"),
    "a ranged garrison strikes back twice as hard": ("| . . . e1 C1 |", "| . . . e1:70 C1 |"),
    "a garrison reaches only so far": ("| . d1 . . C1 |", "| . d1 . . C1 |"),
    "a garrison cannot hurt a unit on its base field": ("| d1 . . D1 |", "| d1 . . D1 |"),
}


def mirrored(lane):
    return "| " + " ".join(reversed(lane.strip("| ").swapcase().split())) + " |"


@pytest.mark.parametrize(("before", "after"), TURNS.values(), ids=TURNS)
def test_the_end_of_a_turn_is_the_same_for_both_sides(before, after):
    assert drawn(end_turn(board(before))) == after
    assert drawn(end_turn(board(mirrored(before), to_move=DEFENDER))) == mirrored(after)


def test_the_base_takes_the_damage_and_not_its_garrison():
    assert end_turn(board("| . . . e1 B1 |")).bases == [200, 175]


def test_the_mover_gets_income_and_every_kill_pays_its_killer():
    state = end_turn(board("| . a1 A1 . . |"))
    assert [commander.gold for commander in state.commanders] == [130, 120]


def test_upgrades_grow_dearer_and_apply_to_new_units_only():
    state = board("| . . . . . . |", "| . . . . . . |")
    state.commanders[0].gold = 1000
    upgrades = [{"upgrade": name} for name in ("income", "income", "damage", "health", "health", "health")]
    play(state, 0, [{"deploy": "b2", "lane": 0}, *upgrades, {"deploy": "c2", "lane": 1}])
    assert state.commanders[0].gold == 1000 - 45 - (25 + 50) - 40 - (40 + 80 + 120) - 55
    assert state.commanders[0].income == 30
    assert [(unit.health, unit.damage) for unit in state.units()] == [(60, 25), (112, 30)]


def test_upgraded_damage_rounds_up():
    state = board("| . . . . |")
    play(state, 0, [{"upgrade": "damage"}, {"deploy": "c1", "lane": 0}])
    assert state.units()[0].damage == 23


def test_the_turn_is_played_to_its_end_before_a_base_falls():
    state = board("| . . . b1 . |", "| b1 . . . . |")
    state.bases[DEFENDER] = 20
    end_turn(state)
    assert drawn(state)[1] == "| . b1 . . . |"
    assert (outcome(state).winner, outcome(state).reason) == ("attacker", "base_destroyed")


@pytest.mark.parametrize(("defenders_base", "winner"), [(199, ATTACKER), (200, DEFENDER)])
def test_at_the_turn_limit_the_healthier_base_wins_and_the_defender_keeps_a_tie(defenders_base, winner):
    state = board("| . . . . |")
    state.bases[DEFENDER] = defenders_base
    assert not end_turn(state, 199).over
    assert (end_turn(state).winner, state.reason) == (winner, "turn_limit")


def test_modifiers_change_their_commander_only():
    modifiers = [
        {"quantity": "unit_damage", "add": 5, "targets": ["b1"]},
        {"quantity": "unit_damage", "factor": 1.1},
        {"quantity": "unit_health", "factor": 1.1},
        {"quantity": "unit_cost", "factor": 0.8},
        {"quantity": "starting_gold", "add": 7},
        {"quantity": "starting_income", "add": 2},
        {"quantity": "kill_reward", "add": 3},
    ]
    state = board("| . B1:1 . . . |", attacker={"modifiers": modifiers})
    play(state, 0, [{"deploy": "b1", "lane": 0}], end_turn=True)
    assert [(unit.health, unit.damage) for unit in state.units()] == [(55, 27)]
    assert [commander.gold for commander in state.commanders] == [107 - 20 + 12 + 23, 100]


def test_the_numbers_come_from_the_ruleset():
    rules = rules_with(base_health=30, kill_reward=1, ranged_garrison_factor=3)
    state = end_turn(board("| . . . e1 C1 |", "| . e1 B1:1 . . |", rules=rules))
    assert (drawn(state)[0], state.bases, state.commanders[0].gold) == ("| . . . e1:55 C1 |", [30, 5], 111)
