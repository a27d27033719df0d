import pytest

from battles.engine import autopilot_orders, outcome, play
from battles.engine.state import DEFENDER
from tests.battles.engine.boards import at, board, drawn, end_turn

pytestmark = pytest.mark.standalone

OURS, PARTNER, THEIRS = 1, 2, 3
RAIDER = {"clan": OURS, "spared_clans": [PARTNER]}


def raid(lane, mode="enemy", **structure):
    state = board(lane, attacker=RAIDER, structures=[at(0, 3, **{"holder": THEIRS, **structure})])
    play(state, 0, [{"raid": mode}], end_turn=True)
    return state


@pytest.mark.parametrize(
    ("mode", "holder", "hit"),
    [
        ("off", THEIRS, False),
        ("enemy", THEIRS, True),
        ("enemy", None, True),
        ("enemy", OURS, False),
        ("enemy", PARTNER, False),
        ("all", OURS, True),
        ("all", PARTNER, True),
    ],
)
def test_the_raid_mode_says_what_is_a_target_and_nothing_else_blocks(mode, holder, hit):
    state = raid("| . . b1 . . . |", mode, holder=holder)
    assert state.structures()[0].health == (130 if hit else 150)
    assert drawn(state) == ("| . . b1 . . . |" if hit else "| . . . b1 . . |")


def test_a_structure_in_range_stops_a_raider():
    assert drawn(raid("| . a1 . . . . |")) == "| . . a1 . . . |"


def test_at_the_same_distance_a_unit_goes_first():
    state = raid("| . c1 . B1 . . |")
    assert (drawn(state), state.structures()[0].health) == ("| . c1 . B1:35 . . |", 150)


def test_a_nearer_structure_shields_a_unit():
    assert drawn(raid("| . d1 . . B1 . |")) == "| . d1 . . B1 . |"


@pytest.mark.parametrize(("lane", "health"), [("| . . . b1 . . |", 150), ("| . . b1 . . . |", 0)])
def test_a_structure_beside_a_unit_or_a_ruin_is_no_target(lane, health):
    state = raid(lane, health=health)
    assert state.structures()[0].health == health
    assert drawn(state) != lane


def test_destruction_pays_no_gold_and_reaches_the_outcome_whoever_wins():
    state = raid("| . . b1 . . . |", health=20)
    assert (drawn(state), state.commanders[0].gold) == ("| . . . b1 . . |", 110)
    play(state, 0, [{"resign": True}])
    (mine,) = outcome(state).structures
    assert (mine.health, mine.destroyed, mine.destroyed_by, mine.captured_by) == (0, True, 0, None)


@pytest.mark.parametrize(("mode", "health"), [("enemy", 150), ("all", 130)])
def test_defenders_hit_their_planets_structures_only_with_scorched_earth(mode, health):
    state = board("| . . . . B1 . |", structures=[at(0, 3)], to_move=DEFENDER)
    play(state, 1, [{"raid": mode}])
    assert end_turn(state).structures()[0].health == health


@pytest.mark.parametrize("raids", [True, False])
def test_an_autopilot_raids_by_its_doctrine_and_never_scorches_the_earth(raids):
    state = board("| . . . . . . |", attacker={"doctrine": {"raids": raids}}, structures=[at(0, 3, holder=THEIRS)])
    play(state, 0, [{"raid": "all"}])
    assert autopilot_orders(state, 0)[0] == {"raid": "enemy" if raids else "off"}


def test_an_outnumbered_autopilot_stops_raiding():
    state = board("| . b1 . . . G1 . |", attacker={"doctrine": {"raids": True}}, structures=[at(0, 3, holder=THEIRS)])
    play(state, 0, [{"raid": "enemy"}])
    assert autopilot_orders(state, 0)[0] == {"raid": "off"}


def test_a_mercenary_on_autopilot_does_not_raid_the_planet_it_defends():
    mercenary = {"doctrine": {"raids": True}}
    state = board("| . . . . . . |", defender=mercenary, structures=[at(0, 3, holder=THEIRS)], to_move=DEFENDER)
    assert not any("raid" in order for order in autopilot_orders(state, 1))
