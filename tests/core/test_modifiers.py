import pytest
from pydantic import ValidationError

from core.ruleset.modifiers import Effect, Modifier, explain, modified
from core.ruleset.values import Text

pytestmark = pytest.mark.standalone


def income(**fields):
    return Modifier(quantity="mine_income", **fields)


def test_additions_come_before_factors_in_any_order():
    modifiers = [income(factor=2), income(add=5), income(factor=1.5), income(add=-1)]
    assert modified(10, modifiers, "mine_income") == modified(10, reversed(modifiers), "mine_income") == 42


def test_the_value_is_exact_until_one_final_rounding():
    assert 100 * 1.15 < 115
    assert modified(100, [income(factor=1.15)], "mine_income") == 115
    assert modified(15, [income(factor=1.1)] * 2, "mine_income") == 18


def test_no_value_goes_below_zero():
    assert modified(3, [income(add=-5)], "mine_income") == 0


def test_a_breakdown_names_only_what_applies():
    modifiers = [
        Modifier(quantity="unit_damage", targets=("a1", "b1"), add=2),
        Modifier(quantity="unit_damage", targets=("c1",), add=50),
        Modifier(quantity="unit_health", factor=3),
        Modifier(quantity="unit_damage", factor=2),
    ]
    effects = [Effect(Text(en=f"Project {number}"), modifier) for number, modifier in enumerate(modifiers)]
    breakdown = explain(10, effects, "unit_damage", "b1")
    assert (breakdown.base, breakdown.effects, breakdown.value) == (10, (effects[0], effects[3]), 24)


@pytest.mark.parametrize("fields", [{}, {"add": 1, "factor": 2}, {"factor": -1}, {"add": float("nan")}, {"add": "1"}])
def test_a_modifier_has_one_sound_change(fields):
    with pytest.raises(ValidationError):
        income(**fields)
