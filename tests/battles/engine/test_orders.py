import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battles.engine import MAX_ORDERS, IllegalOrder, dump, legal_orders, options, play
from tests.battles.engine.boards import board

pytestmark = pytest.mark.standalone

JUNK = [True, None, -1, 0.0, 1.5, 1e30, 10**30, float("nan"), "NaN", "\0", [[]], {"a": {"b": []}}]


def fresh():
    return board("| . . . . . |", "| b1 . . . . |", attacker={"units": ["b1", "g1"]})


def refusal(state, commander, orders, end_turn=True):
    before, happenings = dump(state), []
    with pytest.raises(IllegalOrder) as caught:
        play(state, commander, orders, end_turn, happenings)
    assert (dump(state), happenings) == (before, [])
    return caught.value


@pytest.mark.parametrize(
    ("order", "code"),
    [
        ({"deploy": "z9", "lane": 0}, "unknown_unit"),
        ({"deploy": "a1", "lane": 0}, "unit_locked"),
        ({"deploy": "queen", "lane": 0}, "unit_locked"),
        ({"deploy": "b1", "lane": 2}, "unknown_lane"),
        ({"deploy": "b1", "lane": 1}, "field_occupied"),
        ({"deploy": "g1", "lane": 0}, "not_enough_gold"),
        ({"deploy": "b1"}, "malformed_order"),
        ({"deploy": "b1", "lane": 0, "upgrade": "income"}, "malformed_order"),
        ({"upgrade": "luck"}, "unknown_upgrade"),
        ({"raid": "some"}, "unknown_raid_mode"),
        ({"keep": 1}, "unknown_capture"),
        ({"resign": 1}, "malformed_order"),
    ],
)
def test_an_illegal_order_names_its_cause_and_undoes_those_before_it(order, code):
    error = refusal(fresh(), 0, [{"upgrade": "income"}, order])
    assert (error.code, error.index) == (code, 1)
    assert "%" not in error.cause


def test_a_refusal_gives_the_figures_and_survives_a_process_boundary():
    error = pickle.loads(pickle.dumps(refusal(fresh(), 0, [{"deploy": "g1", "lane": 0}])))
    assert (error.params, error.index) == ({"price": 115, "gold": 100}, 0)
    assert str(error) == "That costs 115 gold; the commander has 100."


@pytest.mark.parametrize("junk", JUNK, ids=repr)
def test_junk_is_refused_wherever_it_stands(junk):
    state = fresh()
    assert refusal(state, junk, []).code == "unknown_commander"
    assert refusal(state, 0, junk).code.startswith("malformed_order")
    for order in ({"deploy": junk, "lane": 0}, {"deploy": "b1", "lane": junk}):
        refusal(state, 0, [order])
    for key in ("upgrade", "raid", "keep", "raze"):
        refusal(state, 0, [{key: junk}])


def test_too_many_orders_are_refused():
    assert refusal(fresh(), 0, [{"raid": "off"}] * (MAX_ORDERS + 1)).code == "too_many_orders"


def test_orders_out_of_turn_or_after_the_end_are_refused():
    state = fresh()
    assert refusal(state, 1, []).code == "not_your_turn"
    assert refusal(state, 1, [{"upgrade": "income"}], end_turn=False).code == "not_your_turn"
    play(state, 1, [{"resign": True}])
    assert refusal(state, 0, []).code == "battle_over"
    assert refusal(state, 0, [{"resign": True}], end_turn=False).code == "battle_over"


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.data())
def test_the_legal_orders_are_exactly_those_accepted(data):
    state = fresh()
    candidates = [{"deploy": kind, "lane": lane} for kind in ("a1", "b1", "g1") for lane in (0, 1)]
    candidates += [{"upgrade": name} for name in ("income", "damage", "health")]
    for _ in range(4):
        legal = legal_orders(state, state.side)
        for order in candidates:
            if order in legal:
                play(state.copy(), state.side, [order])
            else:
                refusal(state, state.side, [order])
        play(state, state.side, [data.draw(st.sampled_from(legal[:-1]))], end_turn=data.draw(st.booleans()))


def test_the_shop_shows_prices_and_upgraded_units():
    state = fresh()
    play(state, 0, [{"upgrade": "health"}])
    shop = options(state, 0)
    assert [(unit["type"], unit["health"], unit["affordable"]) for unit in shop["units"]] == [
        ("b1", 75, True),
        ("g1", 165, False),
    ]
    assert shop["upgrades"]["health"] == {"price": 80, "affordable": False}
    assert shop["free_lanes"] == [0]
