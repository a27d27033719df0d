import pytest

from core.files import FileError
from core.files.rulesets import read_ruleset
from core.ruleset import merged, standard
from tests.campaign.galaxy.samples import TOML

pytestmark = pytest.mark.standalone


def complaint(text):
    with pytest.raises(FileError) as caught:
        read_ruleset(text.encode())
    return str(caught.value)


def test_only_what_the_file_states_changes():
    rules = read_ruleset(TOML.encode())
    assert (rules.galaxy.planets, rules.structures.mine.name.en) == (77, "Pit")
    assert rules.structures.mine.levels == standard().structures.mine.levels
    assert rules.battle == standard().battle


def test_it_is_laid_over_a_given_base():
    rules = read_ruleset(TOML.encode(), base=merged({"galaxy": {"planets": 9, "artefacts": 7}}))
    assert (rules.galaxy.planets, rules.galaxy.artefacts) == (77, 7)


@pytest.mark.parametrize("text", ["", "# " + "dots. " * 40])
def test_a_file_that_states_nothing_changes_nothing(text):
    assert read_ruleset(text.encode()).model_dump() == standard().model_dump()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "[[structures.mine.levels]]\nprice = 1\nincom = 5",
            "`structures.mine.levels[1]`: unknown key `incom`; did you mean `income`?",
        ),
        ("[galxy]", "unknown key `galxy`; did you mean `galaxy`?"),
        ("[galaxy]\nzzz = 1", "unknown key `zzz`; the keys here are planets, artefacts"),
        ("[battle.units.a1]\ncots = 1", "`battle.units.a1`: unknown key `cots`; did you mean `cost`?"),
        ("[battle.units.a11]\ncost = 1", "`a11` is not in the ruleset"),
        ("[galaxy]\nplanets = 2", "`galaxy.planets`: must be at least 5, not 2"),
        ('[galaxy]\nplanets = "50"', 'must be a whole number without quotes, not "50"'),
        ("[galaxy]\nplanets = 2030-01-01", "not 2030-01-01"),
        ("[galaxy]\nplanets = 0x" + "f" * 5000, "thousands of digits"),
        ("galaxy = 3", "`galaxy`: must be a table of keys, not 3"),
        ("[galaxy]\nplanets = 1,000", "line 2, column 12: not valid TOML"),
        ('a = "open', "line 1: not valid TOML"),
        ("a = " + "[" * 40 + "]" * 40, "limit of 32 levels"),
        ("a = " + "[" * 5000, "limit of 32 levels"),
        ("a." * 100_000 + "a = 1", "limit of 32 levels"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named_with_its_place(text, message):
    assert message in complaint(text)


def test_circular_prerequisites_are_named():
    first, second, *_others = standard().research.projects
    text = f'[research.projects]\n{first}.requires = ["{second}"]\n{second}.requires = ["{first}"]'
    message = complaint(text)
    assert "circ" in message
    assert first in message
    assert second in message
