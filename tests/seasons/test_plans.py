from datetime import UTC, datetime

import pytest

from campaign.galaxy import galaxy_json
from core.ruleset import brisk, standard
from core.ruleset.timetable import Timetable
from seasons.plans import PlanError, changed_timetable, plan_season
from seasons.presets import presets

pytestmark = pytest.mark.standalone


def test_without_a_preset_the_rules_are_the_standard_ones_and_the_seed_is_secret():
    first, second = plan_season(planets=5), plan_season(planets=5)
    assert (first.rules, first.ai_clans) == (standard(), 0)
    assert first.seed != second.seed


def test_the_seed_of_a_preview_gives_its_galaxy_again():
    preview = plan_season(preset="evening")
    assert plan_season(preset="evening", seed=preview.seed) == preview


def test_a_galaxy_file_takes_the_place_of_a_generated_one():
    galaxy = plan_season(planets=7).galaxy
    assert plan_season(preset="demo", galaxy_file=galaxy_json(galaxy).encode()).galaxy == galaxy


def test_the_file_lies_over_the_preset_and_the_winning_conditions_over_both():
    file = b"clans.max_members = 2\nvictory.wealth = { enabled = true, credits = 5 }"
    plan = plan_season(preset="evening", ruleset_file=file, victory={"wealth": {"credits": 9}})
    assert (plan.rules.galaxy.planets, plan.ai_players) == (24, 2)
    assert (plan.rules.victory.wealth.enabled, plan.rules.victory.wealth.credits) == (True, 9)


@pytest.mark.parametrize("key", ["demo", "evening", "six-weeks"])
def test_in_each_preset_a_mine_pays_for_itself_within_a_fifth_of_the_season(key):
    preset, start = presets()[key], datetime(2030, 1, 7, tzinfo=UTC)
    mine = preset.ruleset.structure_types["mine"].level(1)
    paid_off_at = preset.timetable.starting_with(preset.timetable.next_after(start), -(-mine.price // mine.income))[-1]
    assert (paid_off_at - start).total_seconds() <= preset.hours * 3600 / 5


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("preset", "../weekend", "Choose one of: demo, evening, league, six-weeks."),
        ("galaxy_file", b"", "The galaxy: the file is empty"),
        ("planets", 0, "from 5 to 5,000 planets"),
        ("ruleset_file", b"[start]\ncredit = 1", "did you mean `credits`?"),
        ("victory", {"domination": {"percent": 101}}, "must be at most 100"),
        ("timetable", Timetable(every_seconds=9, ends_at="2001-01-01T00:00Z"), "already passed"),
        ("seed", 2**63, "A seed lies between"),
        ("name", "a\0b", "visible characters"),
        ("name", "n" * 81, "up to 80"),
        ("ai_clans", -1, "at most 40"),
        ("ai_players", 0, "1 to 16 players"),
    ],
)
def test_a_mistake_names_its_field_and_cause(field, value, words):
    with pytest.raises(PlanError) as error:
        plan_season(**{field: value})
    assert error.value.field == field
    assert words in str(error.value)


def test_an_interval_replaces_listed_times():
    listed = Timetable(times=["19:00"], time_zone="Europe/Berlin")
    assert changed_timetable(listed, every_seconds=60, times=None) == Timetable(
        every_seconds=60, time_zone="Europe/Berlin"
    )


def test_the_choice_of_battle_rules_lies_between_the_preset_and_the_file():
    assert plan_season(preset="evening").rules.battle == brisk().battle
    assert plan_season(planets=5, battle_rules="brisk").rules == brisk()
    rules = plan_season(preset="evening", battle_rules="classic", ruleset_file=b"battle.kill_reward = 1").rules
    assert (rules.battle.units, rules.battle.kill_reward, rules.galaxy.planets) == (standard().battle.units, 1, 24)
    with pytest.raises(PlanError, match="brisk") as error:
        plan_season(battle_rules="fast")
    assert error.value.field == "battle_rules"
