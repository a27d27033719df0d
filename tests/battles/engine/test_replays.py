import hashlib
import json
import pickle
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battles.engine import (
    InvalidBattle,
    Setup,
    dump,
    frames,
    legal_orders,
    load,
    outcome,
    play,
    play_autopilot,
    preview,
    replay,
    run_autopilots,
    simulate,
    start,
    view,
    waiting,
)
from core.ruleset.battle import BattleRules
from core.ruleset.doctrines import STYLES
from tests.battles.engine.boards import RULES, at, board, drawn, end_turn, rules_with

pytestmark = pytest.mark.standalone

STORED = Path(__file__).parent / "replays"
SHORT = rules_with(turn_limit=60, starting_gold=400, starting_income=40)
CLANS = st.sampled_from([None, 1, 2, 3])


def commanders(side):
    doctrine = st.fixed_dictionaries({"style": st.sampled_from(STYLES), "raids": st.booleans(), "keeps": st.booleans()})
    commander = {
        "side": st.just(side),
        "level": st.sampled_from(["recruit", "veteran"]),
        "units": st.sampled_from([None, RULES.open_units(), ()]),
        "clan": CLANS,
        "doctrine": doctrine,
    }
    return st.lists(st.fixed_dictionaries(commander), min_size=1, max_size=3)


@st.composite
def setups(draw):
    lanes, length, chickens = draw(st.integers(1, 5)), draw(st.integers(4, 12)), draw(st.booleans())
    sites = draw(st.lists(st.tuples(st.integers(0, lanes - 1), st.integers(1, length - 2)), unique=True, max_size=6))
    structure, tower = st.sampled_from(sorted(RULES.structures)), st.sampled_from(sorted(RULES.towers))
    return Setup(
        lanes=lanes,
        length=length,
        chickens=chickens,
        commanders=draw(commanders("attacker")) + ([] if chickens else draw(commanders("defender"))),
        structures=[
            at(*site, draw(structure), holder=draw(CLANS), builder=draw(CLANS), unit="g2", health=40)
            for site in sites[::2]
        ],
        towers=[at(*site, draw(tower), experience=draw(st.integers(0, 5000))) for site in sites[1::2]],
    )


def through_json(value):
    return json.loads(json.dumps(value, sort_keys=True))


@settings(max_examples=30, derandomize=True, deadline=None)
@given(setups(), st.integers(0, 2**63), st.randoms(use_true_random=True))
def test_every_battle_ends_and_its_log_gives_the_same_battle(setup, seed, chance):
    """Random people and autopilots play together, on a state that is stored and loaded now and then."""
    chance.seed(seed)
    state, log = start(SHORT, setup, seed), []
    while not state.over:
        assert state.turn < SHORT.turn_limit
        seat = chance.choice(waiting(state))
        if chance.random() < 0.5:
            log.append(play_autopilot(state, seat))
        else:
            order = chance.choice([order for order in legal_orders(state, seat) if "resign" not in order])
            log.append(play(state, seat, [order], end_turn=chance.random() < 0.5))
        if chance.random() < 0.1:
            state = load(SHORT, through_json(dump(state)))
        assert all(commander.gold >= 0 for commander in state.commanders)
        assert all(unit.health > 0 and state.board[unit.lane][unit.field] is unit for unit in state.units())
    again = replay(SHORT, Setup.model_validate(through_json(setup.model_dump())), seed, through_json(log))
    assert dump(again) == dump(state)
    assert outcome(again) == outcome(state)


@settings(max_examples=10, derandomize=True, deadline=None)
@given(setups(), st.integers(0, 2**63))
def test_autopilots_play_the_same_in_one_go_or_in_stored_steps(setup, seed):
    state = start(SHORT, setup, seed)
    while not state.over:
        run_autopilots(state, max_turns=7)
        state = pickle.loads(pickle.dumps(load(SHORT, through_json(dump(state)))))
    assert outcome(state) == simulate(SHORT, setup, seed)


@settings(max_examples=10, derandomize=True, deadline=None)
@given(setups(), st.integers(0, 2**63))
def test_each_frames_happenings_lead_from_the_frame_before_to_its_board(setup, seed):
    state = start(SHORT, setup, seed)
    shown = frames(SHORT, setup, seed, run_autopilots(state))
    assert [frame["state"]["turn"] for frame in shown] == list(range(state.turn + 1))
    units = {}
    for frame in shown:
        for happening in frame["happenings"]:
            animate(units, happening)
        assert units == {piece["id"]: [piece["field"], piece["health"]] for piece in frame["state"]["pieces"]}


def animate(units, happening):
    kind, unit = happening["kind"], happening.get("unit")
    if kind == "deploy":
        units[unit] = [happening["piece"]["field"], happening["piece"]["health"]]
    elif kind in ("move", "knockback"):
        units[unit][0] = happening["field"]
    elif kind in ("attack", "counterattack") and happening["target"] == "unit":
        units[happening["target_id"]][1] = happening["health"]
    elif kind in ("tower_shot", "capture", "upkeep") and unit:
        units[unit][1] = happening["health"]
    elif kind in ("kill", "raze", "desert") and unit:
        del units[unit]


def test_a_log_that_breaks_the_rules_is_refused():
    setup = board("| . . . . |").setup
    with pytest.raises(InvalidBattle, match="turn 0: That costs"):
        replay(
            RULES, setup, 0, [{"turn": 0, "commander": 0, "orders": [{"deploy": "g3", "lane": 0}], "end_turn": True}]
        )
    with pytest.raises(InvalidBattle, match="goes on with turn 5"):
        replay(RULES, setup, 0, [{"turn": 5, "commander": 0, "orders": [], "end_turn": True}])


def test_what_players_see_is_the_same_whatever_the_seed():
    one, other = (board("| . b1 F1:5 . . |", rules=RULES, seed=seed) for seed in (1, 2))
    assert (view(one), preview(one)) == (view(other), preview(other))


def test_a_preview_shows_the_turn_without_playing_it():
    state, orders = board("| . b1 E1 . . |"), [{"deploy": "c1", "lane": 0}]
    expected = preview(state, 0, orders)
    assert drawn(state) == "| . b1 E1 . . |"
    play(state, 0, orders)
    assert expected["state"] == view(end_turn(state))


@pytest.mark.parametrize("name", ["classic", "siege", "chickens"])
def test_battles_stored_by_the_first_release_still_replay(name):
    """These files are never made anew: a change that breaks them would break the replays on every site."""
    rules = BattleRules.model_validate_json((STORED / "rules.json").read_bytes())
    stored = json.loads((STORED / f"{name}.json").read_bytes())
    battle = (rules, Setup.model_validate(stored["setup"]), stored["seed"], stored["log"])
    boards = [[frame["state"][key] for key in ("attacker", "defender", "units")] for frame in frames(*battle)]
    assert hashlib.sha256(json.dumps(boards, sort_keys=True).encode()).hexdigest() == stored["boards_sha256"]
    result = outcome(replay(*battle)).model_dump(mode="json")
    assert {key: result[key] for key in stored["outcome"]} == stored["outcome"]
