import pytest
from django.contrib.admin.models import LogEntry
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from campaign.galaxy.edits import Edits, edited
from campaign.models import RuleChange
from campaign.selectors.galaxies import galaxy_of
from core.actions.current_season import current_season
from core.actions.refusals import refusal_of
from core.models import Event
from core.ruleset import standard
from market.services.orders import place_order
from notifications.inbox import event_path
from tests.organiser.support import address
from tests.seasons.support import command
from tests.seasons.test_rule_changes import change
from tests.seasons.test_switches import off


def preview(desk, key, subject=None, **values):
    return desk.post(key, subject, preview="", **values).context["form"]


def test_a_season_is_created_without_what_was_ticked(desk, time):
    values = {"planets": 12, "galaxy_seed": 1, "without": ["structures.enabled", "market.locals_selling"]}
    desk.do("create_season", create="", previewed=preview(desk, "create_season", **values).print, **values)
    season = current_season()
    assert not season.rules.structures.enabled and not season.rules.market.locals_selling
    assert season.rules.market.enabled and not season.structures.filter(kind="mine").exists()
    assert "Buying influence from the locals, Structures" in desk.read(f"/admin/core/season/{season.pk}/change/")


@pytest.mark.parametrize(
    ("switch", "edit"), [("chickens", {"chickens": True}), ("structures", {"structures": [{"type": "mine"}]})]
)
def test_the_editor_cannot_bring_back_what_is_off(make_world, switch, edit):
    season = make_world(rules=off(switch), start=False).season
    edits = Edits.model_validate({"planets": [{"id": 1, "name": "Alpha", "x": 0.1, "y": 0.1} | edit]})
    assert refusal_of(edited, galaxy_of(season), edits, seed=1, rules=season.rules).code == f"{switch}_off"


def test_switches_file_and_text_change_the_rules_only_as_previewed(make_world, desk):
    world = make_world(rules=off("treaties", "chickens"))
    assert desk.client.get(address("change_rules", world.season)).context["form"]["without"].value() == [
        "treaties.enabled",
        "chickens.enabled",
    ]
    values = {"without": ["chickens.enabled", "market.enabled"], "ruleset_text": "ships.hangar = 4", "note": "Simpler"}
    file = SimpleUploadedFile("new.toml", "[ships]\r\nhangar = 9\r\norbit_turns = 2\r\n".encode("utf-16"))
    form = preview(desk, "change_rules", world.season, ruleset_file=file, **values)
    assert [str(difference) for difference in form.report.differences] == [
        "market.enabled: true → false",
        "treaties.enabled: false → true",
        "ships.hangar: 3 → 4",
        "ships.orbit_turns: 10 → 2",
    ]
    values |= {"create": "", "previewed": form.print, "ruleset_file_kept": form.kept["ruleset_file"]["handle"]}
    edited_since = desk.post("change_rules", world.season, **values | {"ruleset_text": "ships.hangar = 40"})
    assert "not what you previewed" in edited_since.text and not RuleChange.objects.exists()

    desk.do("change_rules", world.season, **values)
    assert RuleChange.objects.get().differences == form.report.differences
    assert event_path(Event.objects.get(kind="rules_changed")) == "/rules/changes/"
    assert "ships.hangar" in LogEntry.objects.get().get_change_message()


def test_a_form_left_open_does_not_undo_another_organisers_change(world, desk):
    form = preview(desk, "change_rules", world.season, ruleset_text="ships.hangar = 4")
    change(world, off("market"))
    desk.post("change_rules", world.season, ruleset_text="ships.hangar = 4", create="", previewed=form.print)
    assert RuleChange.objects.count() == 1


def test_a_mistake_or_a_refusal_is_named_on_the_form(world, desk):
    assert "did you mean `hangar`" in desk.refused("change_rules", world.season, ruleset_text="ships.hanger = 4")
    assert "new galaxy" in desk.refused("change_rules", world.season, ruleset_text="galaxy.planets = 9")


def test_the_command_tries_a_file_out_and_then_applies_it(world, tmp_path):
    place_order(player=world.ada, planet=world.planet("Alpha"), side="buy", quantity=1, price=9)
    (file := tmp_path / "rules.toml").write_text("[market]\nenabled = false\n")
    told = "market.enabled: true → false\n1 open order is cancelled.\n"
    assert command("season", "rules", file, "--dry-run").startswith(told) and world.season.rules == standard()
    assert command("season", "rules", file, "--note", "Quieter").startswith(told)
    assert RuleChange.objects.get().note == "Quieter" and not world.season.rules.market.enabled
    assert command("season", "rules", file) == "The rules already say that.\n"
    file.write_text("market.enabld = true")
    with pytest.raises(CommandError, match="did you mean `enabled`"):
        command("season", "rules", file)
