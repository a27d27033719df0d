import pytest

from battles.engine import IllegalOrder, options, outcome, play, preview, view
from battles.engine.state import DEFENDER
from tests.battles.engine.boards import RULES, at, board, drawn, end_turn, happened, put, rules_with

pytestmark = pytest.mark.standalone

OURS, THEIRS = 1, 2
LAST_BLOW = "| . . b1 . . . . |"


def capture_rules(multiplier=1.0, can_capture=True, on=True, limit=1.0, **rule):
    """Mines, technology and f1 are captured for certain and for nothing, unless `rule` says otherwise."""
    free = {"resources": 0, "supply": 0, "upkeep": 0, "regeneration": 0, "allow_upgrades": False}
    capturable = {"capture": {"rate": 1.0, "health": 0.5, "nearby_enemies": None, **free, **rule}}
    return rules_with(
        capture=on,
        capture_chance_limit=limit,
        structures={"mine": capturable, "technology": capturable},
        units={"f1": capturable, "b1": {"capture_multiplier": multiplier, "can_capture": can_capture}},
    )


CERTAIN = capture_rules()


def siege(*lanes, rules=CERTAIN, seed=0, attacker=None, **structure):
    """A raider is about to deal the last blow to the structure on field 3 of the first lane."""
    state = board(
        *lanes or [LAST_BLOW],
        rules=rules,
        seed=seed,
        attacker={"clan": OURS, **(attacker or {})},
        defender={"clan": THEIRS},
        structures=[at(0, 3, **{"health": 10, "holder": THEIRS, "builder": THEIRS, **structure})],
    )
    state.commanders[0].raid = "enemy"
    return state


def choose(state, choice="keep"):
    """Play on to the captor's next turn, and give the choice."""
    end_turn(state, 2)
    play(state, 0, [{choice: state.captures[0].id}])
    return state


def final(state):
    play(state, 0, [{"resign": True}])
    return outcome(state).structures[0]


def test_a_kept_structure_has_its_share_of_health_and_a_new_holder():
    mine = final(choose(siege()))
    assert (mine.health, mine.holder, mine.captured_by, mine.destroyed, mine.retaken) == (75, OURS, 0, False, False)


def test_a_razed_structure_is_destroyed_and_costs_nothing():
    state = choose(siege(rules=capture_rules(resources=50)), "raze")
    assert state.commanders[0].gold == 110
    mine = final(state)
    assert (mine.health, mine.holder, mine.destroyed) == (0, THEIRS, True)


@pytest.mark.parametrize(
    "case",
    [
        {"rules": capture_rules(on=False)},
        {"rules": capture_rules(rate=0.0)},
        {"rules": capture_rules(can_capture=False)},
        {"attacker": {"may_keep": False}},
        {"kind": "wormhole"},
        {"kind": "wormhole", "builder": OURS},
    ],
)
def test_without_capture_the_last_blow_destroys(case):
    state = end_turn(siege(**case))
    assert (state.captures, state.structures()[0].health) == ([], 0)


def test_only_the_last_blow_counts():
    rules = capture_rules(can_capture=False)
    assert not end_turn(siege("| . c1 b1 . . . . |", rules=rules, health=20)).captures


def test_the_chance_is_rate_times_multiplier():
    rules = capture_rules(rate=0.75, multiplier=0.8)
    captured = sum(bool(end_turn(siege(rules=rules, seed=seed)).captures) for seed in range(2000))
    assert captured / 2000 == pytest.approx(0.6, abs=0.03)


@pytest.mark.parametrize(("factor", "chance"), [(1.0, 0.6), (1.25, 0.75), (10.0, 0.95)])
def test_the_preview_gives_the_chance_with_modifiers_and_limit_but_not_the_roll(factor, chance):
    rules = capture_rules(rate=0.75, multiplier=0.8, limit=0.95)
    attacker = {"modifiers": [{"quantity": "capture_multiplier", "factor": factor}]}
    previews = [preview(siege(rules=rules, attacker=attacker, seed=seed)) for seed in range(10)]
    assert all(other == previews[0] for other in previews)
    assert [item["capture_chance"] for item in previews[0]["happenings"] if item["kind"] == "destroy"] == [chance]


@pytest.mark.parametrize(
    ("other_lane", "captured"),
    [("| . . . . B1 . . |", True), ("| . . . B1 B1 . . |", False), ("| . . . . B1 B1 . |", True)],
)
def test_too_many_enemy_units_within_the_radius_prevent_a_capture(other_lane, captured):
    rules = capture_rules(nearby_enemies={"radius": 1, "maximum": 1})
    assert bool(end_turn(siege(LAST_BLOW, other_lane, "| . . . B1 . . . |", rules=rules)).captures) == captured


@pytest.mark.parametrize(("resources", "gold"), [(40, 70), (500, 0), (-30, 140)])
def test_the_captor_pays_the_resources_or_what_there_is(resources, gold):
    assert choose(siege(rules=capture_rules(resources=resources))).commanders[0].gold == gold


@pytest.mark.parametrize("allowed", [True, False])
def test_the_rule_says_whether_the_captor_may_upgrade(allowed):
    assert final(choose(siege(rules=capture_rules(allow_upgrades=allowed)))).allow_upgrades == allowed


def captured_technology():
    return choose(siege(rules=capture_rules(supply=2), attacker={"units": ["b1"]}, kind="technology", unit="b2"))


def test_captured_technology_supplies_so_many_of_its_unit():
    state = captured_technology()
    assert {unit["type"]: unit["supply"] for unit in options(state, 0)["units"]} == {"b1": None, "b2": 2}
    for _ in range(2):
        play(state, 0, [{"deploy": "b2", "lane": 0}], end_turn=True)
        end_turn(state)
    with pytest.raises(IllegalOrder, match="not unlocked"):
        play(state, 0, [{"deploy": "b2", "lane": 0}])


def test_the_supply_ends_when_the_building_is_lost():
    state = captured_technology()
    end_turn(state)
    state.board[0] = [None] * 7
    put(state, 0, 4, "G3")
    state.structures()[0].health = 1
    play(state, 1, [{"raid": "enemy"}], end_turn=True)
    assert [unit["type"] for unit in options(state, 0)["units"]] == ["b1"]


def test_until_the_choice_a_structure_cannot_be_hit():
    state = end_turn(siege("| . . b1 . . D1 . |"))
    play(state, 1, [{"raid": "all"}], end_turn=True)
    assert (state.structures()[0].health, view(state)["structures"][0]["pending"]) == (75, True)


def test_only_the_captor_chooses():
    state = end_turn(siege())
    with pytest.raises(IllegalOrder, match="no such capture"):
        play(state, 1, [{"keep": state.captures[0].id}])


@pytest.mark.parametrize("keeps", [True, False])
@pytest.mark.parametrize("turns", [1, 3], ids=["the battle ends first", "the captor ends their turn"])
def test_the_doctrine_decides_if_the_captor_does_not(keeps, turns):
    state = end_turn(siege(attacker={"doctrine": {"keeps": keeps}}), turns)
    assert bool(state.captures) == (turns == 1)
    assert final(state).destroyed != keeps


def test_the_builder_always_retakes_for_nothing_and_may_upgrade_again():
    rules = capture_rules(rate=0.0, multiplier=0.0, resources=90, nearby_enemies={"radius": 5, "maximum": 0})
    state = choose(siege(LAST_BLOW, "| . . . . . . E1 |", rules=rules, builder=OURS))
    assert state.commanders[0].gold == 110
    mine = final(state)
    assert (mine.holder, mine.retaken, mine.allow_upgrades) == (OURS, True, True)


def test_even_the_builder_needs_a_capturing_unit():
    assert not end_turn(siege(rules=capture_rules(can_capture=False), builder=OURS)).captures


def test_scorched_earth_does_not_capture_what_the_clan_holds():
    state = siege(holder=OURS, builder=OURS)
    play(state, 0, [{"raid": "all"}], end_turn=True)
    assert state.structures()[0].health == 0


def test_a_captured_unit_waits_unharmed_then_changes_sides_where_it_stands_and_pays_no_gold():
    state = end_turn(board("| . b1 F1:5 . . . . . |", rules=CERTAIN))
    put(state, 0, 3, "E1")
    assert drawn(end_turn(state)) == "| . b1:15 ?f1:40 E1 . . . . |"
    play(state, 0, [{"keep": state.captures[0].id}])
    assert (drawn(state), state.commanders[0].gold) == ("| . b1:15 f1:40 E1 . . . . |", 110)


def test_a_razed_unit_leaves_the_board():
    assert drawn(choose(board("| . b1 F1:5 . . |", rules=CERTAIN), "raze")) == "| . b1:15 . . . |"


def test_a_counterattack_captures_too():
    state = end_turn(board("| . . b1 F1:5 . |", rules=CERTAIN, to_move=DEFENDER))
    assert [capture.commander for capture in state.captures] == [0]


def test_two_units_can_capture_each_other():
    rules = rules_with(
        capture_chance_limit=1.0, units={"f1": CERTAIN.units["f1"].model_dump() | {"capture_multiplier": 1.0}}
    )
    state = end_turn(board("| . f1:5 F1:5 . . |", rules=rules))
    assert [(capture.field, capture.commander) for capture in state.captures] == [(2, 0), (1, 1)]


def test_a_captured_unit_costs_upkeep_regenerates_and_deserts_when_unpaid():
    rules = capture_rules(upkeep=70, regeneration=25)
    state = choose(board("| . b1 F1:5 . . . . . . |", rules=rules))
    end_turn(state, 2)
    assert (drawn(state), state.commanders[0].gold) == ("| . . b1:15 . f1:65 . . . . |", 50)
    assert happened(state, "desert")
    assert (drawn(state), state.commanders[0].gold) == ("| . . . b1:15 . . . . . |", 60)


def test_the_standard_ruleset_holds_back_runaway_leaders():
    assert RULES.capture
    assert RULES.capture_chance_limit < 1
    assert RULES.structures["wormhole"].capture is None
    assert {unit.line for unit in RULES.units.values() if unit.capture} == {"f", "g"}
    melee = [unit.capture_multiplier for unit in RULES.units.values() if unit.range == 1]
    assert min(melee) > max(unit.capture_multiplier for unit in RULES.units.values() if unit.range > 1)
