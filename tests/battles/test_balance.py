"""The balance report on few games. docs/organisers/balance.md has the full one."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from battles.balance import SECTIONS
from battles.balance.rows import Row
from battles.balance.scripts import Script, script_wins
from battles.balance.trials import Trials
from battles.engine.arena import Contender, Match
from core.ruleset import brisk, standard

pytestmark = pytest.mark.standalone

# Cheap, for tests of the report itself.
SHORT = "[battle]\nturn_limit = 6\nai.admiral = { plans = 2, horizon = 2 }"


@pytest.fixture
def balance(tmp_path):
    def run(arguments, rules=""):
        (tmp_path / "rules.toml").write_text(rules)
        output = io.StringIO()
        call_command("balance", "--ruleset", tmp_path / "rules.toml", *arguments.split(), stdout=output)
        return json.loads(output.getvalue()) if "--json" in arguments else output.getvalue()

    return run


def rows(section, games, rules=brisk):
    return list(SECTIONS[section](Trials(rules(), games, seed=1)))


@pytest.mark.parametrize(("section", "games"), [("pace", 30), ("buys", 2)])
def test_the_brisk_rules_meet_these_goals(section, games):
    assert [row.label for row in rows(section, games) if not row.met] == []


def test_the_classic_rules_miss_the_goals_of_pace():
    assert not any(row.met for row in rows("pace", 6, standard))


def test_the_brisk_veteran_uses_every_line():
    assert min(row.value for row in rows("variety", 30) if "line" in row.label) >= 0.04


@pytest.mark.parametrize("unit", ["e1", "f1", "g1"])
def test_one_unit_alone_loses_to_the_brisk_veteran(unit):
    script = Script(unit, unit, income=1, health=1, damage=0, lanes="its weakest lane", wave=0, growth=0)
    schedule = Trials(brisk(), 20, 1).schedule(unit, Match(Contender(tier=1), Contender(tier=1)), 20)
    assert sum(script_wins(brisk().battle, script, game) for game in schedule) <= 7


def test_the_brisk_levels_are_in_order():
    trials = Trials(brisk(), 20, seed=1)
    assert trials.share("levels", Match(Contender(), Contender("recruit")), 20) >= 0.8
    assert trials.share("levels", Match(Contender("admiral", tier=1), Contender(tier=1)), 2) == 1


def test_the_search_finds_a_unit_that_the_veteran_cannot_see_the_worth_of(balance):
    blind = "".join(f"doctrines.{style}.range_liking = 0\n" for style in brisk().battle.doctrines)
    rules = f"[battle]\nstarting_gold = 2000\nturn_limit = 20\nunits.d1 = {{ damage = 200, range = 12 }}\n{blind}"
    first = balance("--sections scripts --games 8 --json", rules)["sections"]["scripts"][0]
    assert first["met"] is False and "d1" in first["note"]


def test_every_section_reports_and_a_row_does_not_depend_on_the_others(balance):
    names = [name for name in SECTIONS if name != "buys"]
    report = balance(f"--games 2 --seed 5 --json --sections {' '.join(names)}", SHORT)
    assert list(report["sections"]) == names and all(report["sections"].values())
    assert balance("--games 2 --seed 5 --json --sections perks", SHORT)["sections"] == {
        "perks": report["sections"]["perks"]
    }


def test_the_text_names_what_is_missed(balance):
    text = balance("--games 10 --sections tiers sides", "[battle]\nturn_limit = 1")
    assert "1 a side: the attacker wins 0.0% +-13.9 45% to 55% MISSED" in " ".join(text.split())
    assert "0 of 6 goals are met." in text


@pytest.mark.parametrize(
    ("arguments", "rules", "cause"),
    [
        ("--games 1", "", "--games must be from 2"),
        ("--preset nope", "", "no preset 'nope'"),
        ("--preset league", "", "no lane battles"),
        ("--sections nope", "", "invalid choice"),
        ("", "battle.siege_damage = -1", "siege_damage"),
    ],
)
def test_a_mistake_is_named(balance, arguments, rules, cause):
    with pytest.raises(CommandError, match=cause):
        balance(arguments, rules)


def test_a_row_is_met_on_its_bounds():
    assert [Row("", value, 0.4, 0.6).met for value in (0.39, 0.4, 0.6, 0.61)] == [False, True, True, False]
    assert Row("", 0.5).met is None
