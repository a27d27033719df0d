import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.actions.refusals import Malformed, refusal_of
from core.text.numbers import parse_id, parse_typed

pytestmark = pytest.mark.standalone


@pytest.mark.parametrize("text", ["1000", " 1,000 ", "1 000", "1\u00a0000", "1\u202f000", "1'000", "+1000", "01000"])
def test_a_thousand_as_people_type_it(text):
    assert parse_typed(text) == 1000


@pytest.mark.parametrize(
    "text", ["", "1,5", "1.5", "10,00", "0,100", "1,000.000", "1e3", "NaN", "1_000", "²", "9" * 31]
)
def test_what_is_no_whole_number_is_refused(text):
    assert refusal_of(parse_typed, text).code == "not_a_number"


def test_a_lone_dot_is_ambiguous_unless_the_language_groups_with_it():
    assert str(refusal_of(parse_typed, "1.000")) == "“1.000” could be a fraction or 1000. Leave out the dot."
    assert parse_typed("1.000", decimal_mark=",") == 1000
    assert parse_typed("1.000.000") == 10**6


@given(st.integers(-(10**20), 10**20), st.sampled_from([",", " ", "'", ""]))
def test_any_grouped_number_reads_back(number, mark):
    assert parse_typed(f"{number:,}".replace(",", mark)) == number


def test_an_id_fits_the_database():
    assert parse_id(str(2**63 - 1), "season") == 2**63 - 1
    for text in (str(2**63), "-1", "1\n", "١", "1.0", ""):
        with pytest.raises(Malformed, match="`season` must be an id"):
            parse_id(text, "season")
