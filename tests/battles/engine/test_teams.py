import pytest
from pydantic import ValidationError

from battles.engine import IllegalOrder, InvalidBattle, Setup, outcome, play, run_autopilots, start, view, waiting
from tests.battles.engine.boards import RULES, at, drawn

pytestmark = pytest.mark.standalone

DUEL = [{"side": "attacker"}, {"side": "defender"}]


def team_battle(*attacking_players):
    commanders = [{"side": "attacker", "player": player} for player in attacking_players] + [{"side": "defender"}]
    return start(RULES, Setup(lanes=1, length=6, commanders=commanders), 0)


def test_the_turn_ends_when_all_of_the_side_have_ended_theirs():
    state = team_battle(1, 2)
    play(state, 1, [{"deploy": "b1", "lane": 0}], end_turn=True)
    assert (waiting(state), drawn(state)) == ([0], "| b1 . . . . . |")
    with pytest.raises(IllegalOrder, match="already ended"):
        play(state, 1, [{"upgrade": "income"}])
    play(state, 0, [{"upgrade": "income"}], end_turn=True)
    assert (waiting(state), drawn(state)) == ([2], "| . b1 . . . . |")
    assert [(seat["gold"], seat["income"]) for seat in view(state)["commanders"]] == [(95, 20), (85, 10), (100, 10)]


def test_autopilots_wait_for_people_and_take_turns_at_going_first():
    state = team_battle(1, 2, 3)
    order = []
    for _ in range(3):
        assert run_autopilots(state, in_person={1}) == []
        play(state, 1, [], end_turn=True)
        order.append([entry["commander"] for entry in run_autopilots(state, in_person={1})])
    assert order == [[0, 2, 3], [2, 0, 3], [0, 2, 3]]


def test_autopilots_stop_after_the_turns_they_were_given():
    state = team_battle(1, 2)
    run_autopilots(state, max_turns=5)
    assert state.turn == 5


def test_a_side_resigns_when_all_its_players_agree():
    state = team_battle(1, 1, 2)
    play(state, 0, [{"resign": True}])
    play(state, 1, [{"resign": False}])
    play(state, 2, [{"resign": True}])
    assert not state.over
    play(state, 0, [{"resign": True}], end_turn=True)
    assert (outcome(state).winner, outcome(state).reason) == ("defender", "resigned")


def test_a_running_battle_has_no_outcome():
    with pytest.raises(InvalidBattle, match="not over"):
        outcome(team_battle(1))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"commanders": DUEL[:1]}, "defender has no commander"),
        ({"commanders": DUEL * 5}, "at most 4"),
        ({"commanders": DUEL * 2, "chickens": True}, "alone"),
        ({"commanders": [{"side": "attacker", "units": ["z9"]}, DUEL[1]]}, "no unit 'z9'"),
        ({"structures": [at(0, 7)]}, "base field"),
        ({"structures": [at(0, 5, "palace")]}, "no structure 'palace'"),
        ({"structures": [at(0, 5)], "towers": [at(0, 5, "laser")]}, "share a site"),
        ({"engine_version": 99}, "engine_version"),
    ],
)
def test_a_bad_set_up_is_refused(changes, cause):
    with pytest.raises((ValidationError, InvalidBattle), match=cause):
        start(RULES, Setup(**{"lanes": 3, "length": 8, "commanders": DUEL, **changes}), 0)
