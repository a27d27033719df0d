import pytest
from pydantic import ValidationError

from battles.engine import IllegalOrder, Setup, outcome, play, run_autopilots, start, view
from tests.battles.engine.boards import RULES, end_turn, put, rules_with

pytestmark = pytest.mark.standalone


def infested(commanders=1):
    return start(RULES, Setup(lanes=3, length=8, commanders=[{"side": "attacker"}] * commanders, chickens=True), 0)


def waves(commanders):
    """Each wave's creatures and a hatchling's health, when nobody deploys anything."""
    state, seen = infested(commanders), []
    while view(state)["swarm"]["next_wave_turn"] is not None:
        happenings = []
        end_turn(state, happenings=happenings)
        for wave in (happening for happening in happenings if happening["kind"] == "wave"):
            seen.append((wave["creatures"], state.commanders[-1].roster["hatchling"].health))
    return seen


def test_the_waves_grow_and_one_queen_ends_them():
    seen = waves(4)
    for growing in ([sum(creatures.values()) for creatures, _ in seen], [health for _, health in seen]):
        assert growing == sorted(growing)
        assert growing[-1] > growing[0]
    assert [creatures.get("queen", 0) for creatures, _ in seen] == [0] * (len(seen) - 1) + [1]


def test_a_larger_team_meets_a_larger_and_stronger_swarm():
    (few, weak), (many, strong) = waves(1)[-1], waves(4)[-1]
    assert sum(many.values()) > sum(few.values())
    assert strong > weak


def test_the_swarm_has_only_what_has_hatched():
    state = end_turn(infested())
    for order in ({"deploy": "hatchling", "lane": 0}, {"deploy": "b1", "lane": 0}, {"upgrade": "income"}):
        with pytest.raises(IllegalOrder):
            play(state, 1, [order])
    run_autopilots(state, max_turns=3)
    assert [unit.kind for unit in state.units() if unit.owner == 1] == ["hatchling"] * 2


def test_killing_the_queen_wins_and_captures_nothing():
    state = infested()
    put(state, 0, 2, "b1")
    put(state, 0, 3, "QUEEN:1")
    end_turn(state)
    assert (outcome(state).winner, outcome(state).reason, outcome(state).commanders[0].captures) == (
        "attacker",
        "queen_killed",
        0,
    )


def test_the_swarm_overruns_a_team_that_does_nothing():
    state = infested()
    while not state.over:
        play(state, 0, [], end_turn=True)
        run_autopilots(state, in_person={0})
    assert (outcome(state).winner, outcome(state).reason) == ("defender", "base_destroyed")


@pytest.mark.parametrize(
    ("creatures", "cause"), [({"dodo": 1}, "unknown creature"), ({"brute": 1}, "must have one `queen`")]
)
def test_a_ruleset_with_broken_waves_is_refused(creatures, cause):
    with pytest.raises(ValidationError, match=cause):
        rules_with(chickens={"waves": [{"turn": 1, "creatures": creatures}]})
