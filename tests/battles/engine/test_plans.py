"""The veteran under a battle plan, in both sets of numbers."""

from collections import Counter

import pytest
from pydantic import ValidationError

from battles.engine import CommanderSetup, Doctrine, Setup, autopilot_orders, outcome, run_autopilots, start
from core.ruleset import brisk, standard
from tests.battles.engine.boards import at, board

pytestmark = pytest.mark.standalone


@pytest.fixture(params=[standard, brisk])
def rules(request):
    return request.param().battle


def battles(rules, structures=(), **plan):
    commanders = [CommanderSetup(side="attacker", doctrine=Doctrine(**plan)), CommanderSetup(side="defender")]
    for seed in range(8):
        state = start(rules, Setup(lanes=4, length=8, commanders=commanders, structures=structures), seed)
        log = run_autopilots(state)
        yield [order for entry in log if entry["commander"] == 0 for order in entry["orders"]], outcome(state)


def share(rules, key, value, **plan):
    counts = Counter(key(order) for orders, _ in battles(rules, **plan) for order in orders if "deploy" in order)
    return counts[value] / counts.total()


def test_it_favours_the_plans_lines(rules):
    def line(order):
        return rules.units[order["deploy"]].line

    assert share(rules, line, "b", lines=("b",)) > 1.5 * share(rules, line, "b")


def test_it_presses_the_plans_lane(rules):
    def lane(order):
        return order["lane"]

    assert share(rules, lane, 2, lane=2) > 1.2 * share(rules, lane, 2)


def test_it_goes_for_the_plans_structures(rules):
    def harm(kind, **plan):
        results = [result for _, result in battles(rules, [at(0, 4, "wormhole"), at(3, 4, "jump_gate")], **plan)]
        return sum(it.full_health - it.health for result in results for it in result.structures if it.id == kind)

    assert harm(4) == 0
    assert harm(4, targets=("wormhole",)) > max(200, harm(34, targets=("wormhole",)))


@pytest.mark.parametrize(("kind", "raids"), [("mine", True), ("wormhole", False)])
def test_it_raids_only_while_a_unit_is_near_a_target(kind, raids):
    structures = [at(0, 5, kind), at(1, 5, "mine")]
    lanes = ("| . . . . b1 . . . |", "| . b1 . . . . . . |")
    state = board(*lanes, attacker={"doctrine": {"targets": ["mine"]}}, structures=structures)
    assert ({"raid": "enemy"} in autopilot_orders(state, 0)) == raids


def test_what_the_battle_lacks_is_ignored(rules):
    assert list(battles(rules, lines=("z",), lane=4, targets=("mine",))) == list(battles(rules))


@pytest.mark.parametrize("plan", [{"lines": list("abcd")}, {"lane": 5}, {"lane": -1}, {"lane": True}])
def test_a_plan_out_of_bounds_is_refused(plan):
    with pytest.raises(ValidationError):
        Doctrine(**plan)


def test_targets_that_the_map_lacks_leave_raiding_to_the_doctrine():
    doctrine = {"raids": True, "targets": ["jump_gate"]}
    state = board("| . b1 . . . . . . |", attacker={"doctrine": doctrine}, structures=[at(0, 5, "mine")])
    assert {"raid": "enemy"} in autopilot_orders(state, 0)
