import pytest
from pydantic import ValidationError

from battles.engine import outcome, play, preview
from battles.engine.state import DEFENDER
from core.ruleset.modifiers import Modifier
from core.ruleset.tower_stats import tower_stats
from tests.battles.engine.boards import RULES, at, board, drawn, end_turn, happened, rules_with

pytestmark = pytest.mark.standalone

EMPTY = "| . . . . . . . . |"


def gun(resistance=None, ability=None, **tower):
    """Rules with a plain tower `gun`, and with `resistance` for b1."""
    plain = {"name": {"en": "Gun"}, "description": {"en": "Plain."}, "price": 1, "deity": "keth", "range": 2}
    abilities = [{"ability": ability, "level": 1}] if ability else []
    return rules_with(
        towers={"gun": {**plain, "attack_speed": 1.0, "damage": {"kinetic": 10}, "abilities": abilities, **tower}},
        units={"b1": {"resistance": resistance or {}}},
    )


GUN = gun()


def guarded(*lanes, rules=GUN, site=(0, 4), seed=0, **tower):
    return board(*lanes, rules=rules, to_move=DEFENDER, seed=seed, towers=[at(*site, "gun", **tower)])


def shots(state, turns):
    """How often the tower fires in each of its turns, at a target that stands still."""
    counts = []
    for _ in range(turns):
        state.side = DEFENDER
        counts.append(len(happened(state, "tower_shot")))
    return counts


@pytest.mark.parametrize(
    ("lanes", "target"),
    [
        ((EMPTY, "| . . b1 . . b1 . . |", EMPTY), (1, 5)),
        (("| . . . b1 . . . . |", EMPTY, "| . . . . . b1 . . |"), (2, 5)),
        (("| . . . b1 . . . . |", EMPTY, "| . . . b1 . . . . |"), (0, 3)),
        (("| . . b1 . . . . . |", EMPTY, EMPTY), (0, 2)),
        ((EMPTY, "| . b1 . . B1 . . . |", EMPTY), None),
    ],
    ids=["nearest", "then furthest advanced", "then lowest lane", "diagonally", "not out of range, nor a defender"],
)
def test_a_tower_picks_its_target(lanes, target):
    fired = happened(guarded(*lanes, site=(1, 4)), "tower_shot")
    assert [(shot["lane"], shot["field"]) for shot in fired] == ([target] if target else [])


def test_units_on_base_fields_are_safe():
    assert not happened(guarded("| b1 . . . . . |", rules=gun(range=12)), "tower_shot")


def test_it_fires_only_in_the_defenders_turn_before_their_units_and_its_kills_pay_nothing():
    state = guarded("| . . . b1:10 B1 . . |")
    assert drawn(end_turn(state)) == "| . . . B1 . . . |"
    assert state.commanders[1].gold == 110
    assert not happened(board("| . . . b1 . . |", rules=GUN, towers=[at(0, 4, "gun")]), "tower_shot")


def test_units_walk_past_a_tower_even_when_raiding():
    state = board("| . . . b1 . . . |", rules=GUN, towers=[at(0, 4, "gun")])
    play(state, 0, [{"raid": "all"}], end_turn=True)
    assert drawn(state) == "| . . . . b1 . . |"


@pytest.mark.parametrize(("speed", "counts"), [(0.5, [0, 1, 0, 1]), (1.5, [1, 2, 1, 2]), (0.1, [0] * 9 + [1])])
def test_fractions_of_an_attack_carry_over(speed, counts):
    assert shots(guarded("| . . . e3 . . |", rules=gun(attack_speed=speed)), len(counts)) == counts


def test_the_fraction_is_lost_without_a_target():
    state = guarded("| . . . e3 . . |", rules=gun(attack_speed=0.5))
    shots(state, 1)
    unit, state.board[0][3] = state.board[0][3], None
    shots(state, 1)
    state.board[0][3] = unit
    assert shots(state, 2) == [0, 1]


def test_further_shots_find_the_next_target():
    state = end_turn(guarded("| . . b1 b1:10 . . |", rules=gun(attack_speed=2.0)))
    assert drawn(state) == "| . . b1:40 . . . |"


@pytest.mark.parametrize(("bonus", "speed"), [(0.0, 1), (1.5, 2), (4.0, 3), (49.5, 10)])
def test_speed_bonuses_diminish_without_a_cap(bonus, speed):
    modifiers = [Modifier(quantity="tower_speed_bonus", add=bonus)]
    assert tower_stats(GUN, "gun", modifiers=modifiers).attack_speed == speed


@pytest.mark.parametrize(
    ("tower", "damage"),
    [
        ({"damage": {"kinetic": 100}}, 80),
        ({"damage": {"energy": 100}}, 100),
        ({"damage": {"kinetic": 100}, "penetration": {"kinetic": 50}}, 90),
        ({"damage": {"kinetic": 100}, "penetration": {"energy": 50}}, 80),
        ({"damage": {"kinetic": 10, "energy": 7, "explosive": 50}}, 15),
        ({"critical_chance": 100, "critical_multiplier": 2.5}, 20),
        ({"critical_chance": 100, "critical_multiplier": 1.0}, 8),
        ({"critical_chance": 300, "critical_multiplier": 2.5}, 20),
    ],
)
def test_damage_by_type_resistance_penetration_and_criticals(tower, damage):
    rules = gun(resistance={"kinetic": 20, "explosive": 100}, **tower)
    assert happened(guarded("| . . . b1 . . |", rules=rules), "tower_shot")[0]["damage"] == damage


def test_resistance_leaves_unit_against_unit_classic():
    rules = gun(resistance={"kinetic": 100, "energy": 100, "explosive": 100})
    assert drawn(end_turn(board("| . b1 B1 . . |", rules=rules))) == "| . b1:30 B1:30 . . |"


@pytest.mark.parametrize(("chance", "tolerance"), [(0, 0), (1, 0.005), (25, 0.02), (99, 0.005), (100, 0)])
def test_criticals_come_as_often_as_their_chance(chance, tolerance):
    state = guarded("| . . . b1:999999 . . |", rules=gun(critical_chance=chance, attack_speed=20.0))
    fired = []
    for _ in range(150):
        state.side = DEFENDER
        fired += happened(state, "tower_shot")
    assert sum(shot["critical"] for shot in fired) / len(fired) == pytest.approx(chance / 100, abs=tolerance)


def test_a_preview_shows_no_lucky_critical():
    rules = gun(critical_chance=99, critical_multiplier=2.0)
    assert preview(guarded("| . . . b1 . . |", rules=rules))["state"]["units"][0][4] == 40


def test_experience_is_the_damage_that_was_really_dealt():
    state = end_turn(guarded("| . . b1 b1:3 . . |", rules=gun(attack_speed=2.0), experience=100))
    play(state, 0, [{"resign": True}])
    (tower,) = outcome(state).towers
    assert (tower.experience_gained, tower.experience, tower.kills) == (13, 113, 1)


def test_levels_raise_stats_and_unlock_abilities():
    needed = RULES.tower_levels.experience[1]
    before, after = (tower_stats(RULES, "railgun", experience) for experience in (needed - 1, needed))
    assert (before.level, before.abilities, after.level, after.abilities) == (2, (), 3, ("knockback",))
    assert after.damage["kinetic"] > before.damage["kinetic"]
    assert after.attack_speed > before.attack_speed
    assert RULES.tower_levels.next_level_at(needed - 1) == needed
    assert RULES.tower_levels.next_level_at(10**9) is None


def test_a_deitys_boons_are_earned_by_experience_and_serve_its_own_towers():
    boons = RULES.earned_boons({"ilune": RULES.deities["ilune"].boons["prism"].experience, "keth": 1})
    assert boons == ("prism", "quickening")
    blessed = tower_stats(RULES, "laser", boons=boons)
    assert blessed.abilities == ("chain",)
    assert blessed.attack_speed > RULES.towers["laser"].attack_speed
    assert tower_stats(RULES, "railgun", boons=boons) == tower_stats(RULES, "railgun")


def test_research_reaches_the_towers_it_names():
    modifiers = [
        {"quantity": "tower_range", "add": 1, "targets": ["gun"]},
        {"quantity": "tower_damage", "factor": 1.5},
        {"quantity": "tower_damage", "factor": 9.0, "targets": ["laser"]},
        {"quantity": "tower_critical_chance", "add": 100},
    ]
    state = guarded("| . b1 . . . . |", rules=gun(critical_multiplier=2.0), modifiers=modifiers)
    assert drawn(end_turn(state)) == "| . b1:20 . . . . |"


def test_splash_hits_the_targets_neighbours():
    state = guarded("| . . b1 . b1 B1 . |", "| . . . b1 . . . |", rules=gun(ability="splash"))
    assert drawn(end_turn(state))[1] == "| . . . b1:46 . . . |"
    assert state.board[0][2].health == 50


def test_a_chain_jumps_on_weaker_each_time():
    state = guarded("| . b1 b1 b1 b1 . |", rules=gun(ability="chain"))
    assert drawn(end_turn(state)) == "| . b1 b1:48 b1:45 b1:40 . |"


def test_slow_shortens_one_move():
    state = guarded("| . . . . . a1 . . . . . . |", rules=gun(ability="slow", range=1))
    assert drawn(end_turn(state, 2)) == "| . . . . . . a1:20 . . . . . |"
    assert drawn(end_turn(state, 2)) == "| . . . . . . . . a1:20 . . . |"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("| . . . b1 . . |", "| . . b1:40 . . . |"),
        ("| . . b1 b1 . . |", "| . . b1 b1:40 . . |"),
        ("| . b1 . . . . |", "| . b1:40 . . . . |"),
    ],
)
def test_knockback_needs_a_free_field_that_is_no_base_field(before, after):
    assert drawn(end_turn(guarded(before, rules=gun(ability="knockback", range=3)))) == after


@pytest.mark.parametrize(
    ("tower", "cause"),
    [
        ({"deity": "zeus"}, "unknown deity"),
        ({"ability": "wish"}, "unknown ability"),
        ({"abilities": [{"ability": "slow", "boon": "prism"}]}, "no boon of its deity"),
        ({"abilities": [{"ability": "slow"}]}, "either"),
        ({"damage": {"psychic": 1}}, "kinetic"),
    ],
)
def test_a_ruleset_with_a_broken_tower_is_refused(tower, cause):
    with pytest.raises(ValidationError, match=cause):
        gun(**tower)
