import io
import json
from datetime import UTC, datetime, time, timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from accounts.services.preferences import set_preferences
from campaign.galaxy import galaxy_json, read_galaxy
from campaign.models import Link
from campaign.selectors.galaxies import galaxy_of
from core.actions.current_season import current_season
from core.admin.log import deed_of
from core.models import Season
from seasons.audit import audit_site
from tests.organiser.support import address
from tests.support.world import fresh, line_galaxy

SETTINGS = {"preset": "evening", "galaxy_seed": 5, "ai_clans": 0}


def upload(text, name="ours.json"):
    return SimpleUploadedFile(name, text.encode("utf-16"))


def preview(desk, **values):
    return desk.post("create_season", **SETTINGS | values, reason="", preview="").context["form"]


def test_uploads_survive_the_preview_and_every_setting_arrives(desk):
    settings = {
        **{"name": "Winter", "ai_clans": 2, "times": "20:00, 18:00", "time_zone": "Europe/Berlin"},
        **{"ends_at": "2030-03-01T22:00", "wealth_credits": 9000, "ascension": "off"},
        **{"battles": "elsewhere", "report_minutes": 90},
    }
    files = {"galaxy_file": upload(galaxy_json(line_galaxy())), "ruleset_file": upload("[start]\ncredits = 77")}
    form = preview(desk, **settings, **files)
    assert len(form.preview()["map"]["planets"]) == 6 and not Season.objects.exists()

    kept = {f"{name}_kept": file["handle"] for name, file in form.kept.items()}
    kept |= {f"{name}_name": file["name"] for name, file in form.kept.items()}
    desk.do("create_season", **SETTINGS | settings, **kept, previewed=form.print, create="")
    season = current_season()
    assert (season.name, season.status, season.rules.start.credits) == ("Winter", "preparing", 77)
    assert season.planets.filter(name="Cobalt").exists() and season.seed != SETTINGS["galaxy_seed"]
    assert season.timetable.times == (time(18), time(20))
    assert season.timetable.ends_at == datetime(2030, 3, 1, 21, tzinfo=UTC)
    assert (season.rules.autohost.referee, season.rules.autohost.referee_deadline_minutes) == (True, 90)
    victory = season.rules.victory
    assert (victory.wealth.enabled, victory.wealth.credits, victory.ascension.enabled) == (True, 9000, False)
    assert "galaxy_file=ours.json" in LogEntry.objects.get(object_id=season.pk).change_message


def test_only_what_was_previewed_is_created(desk):
    form = preview(desk, planets=8)
    response = desk.post("create_season", **SETTINGS, planets=9, previewed=form.print, create="")
    assert "The settings have changed" in response.text and not Season.objects.exists()
    desk.do("create_season", **SETTINGS, planets=8, previewed=form.print, create="")
    assert galaxy_of(current_season()).planets == form.plan.galaxy.planets
    again = desk.refused("create_season", **SETTINGS, planets=8, previewed=form.print, create="")
    assert "before creating another" in again


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [
        ("galaxy_file", '{"planets": [{"id": 1, "x": 0, "y": 0}], "links": [[1, 9999]]}', "link 1 names planet 9999"),
        ("galaxy_file", "", "the file is empty"),
        ("galaxy_file", " " * 6 * 2**20, "limit of 10 MB"),
        ("ruleset_file", "[start]\ncredit = 5", "did you mean `credits`?"),
    ],
    ids=["link", "empty", "large", "key"],
)
def test_a_mistake_in_a_file_is_named_at_its_field(desk, field, text, cause):
    assert cause in preview(desk, **{field: upload(text)}).errors[field][0]


def test_an_upload_and_the_command_give_one_galaxy_and_one_complaint(desk, tmp_path):
    def by_command(galaxy, rules):
        for name, text in (("galaxy", galaxy), ("rules", rules)):
            (tmp_path / name).write_text(text, encoding="utf-16")
        output = io.StringIO()
        call_command("galaxy", str(tmp_path / "galaxy"), ruleset=str(tmp_path / "rules"), seed=5, stdout=output)
        return output.getvalue()

    def by_upload(galaxy, rules):
        return preview(desk, preset="", galaxy_file=upload(galaxy), ruleset_file=upload(rules))

    planets = [{"id": number, "x": number / 10, "y": 0.5} for number in range(8)]
    galaxy = json.dumps({"planets": planets, "links": [[number, number + 1] for number in range(7)]})
    rules = "[galaxy]\nartefacts = 4"
    assert galaxy_json(by_upload(galaxy, rules).plan.galaxy, ascii_only=True) == by_command(galaxy, rules)
    for field, files in {
        "galaxy_file": (galaxy.replace("[6, 7]", "[6, 5]"), rules),
        "ruleset_file": (galaxy, rules.replace("artefacts", "artifacts")),
    }.items():
        with pytest.raises(CommandError) as refused:
            by_command(*files)
        assert by_upload(*files).errors[field][0].endswith(f": {refused.value}")


def test_times_are_in_the_organisers_zone(world, desk):
    desk.client.cookies["time_zone"] = "Asia/Tokyo"
    assert f"{world.season.next_turn_at + timedelta(hours=9):%H:%M:%S} JST" in desk.read("/admin/status/")
    desk.do("end_season", world.season)
    assert '"Asia/Tokyo" selected' in desk.read(address("create_season"))
    set_preferences(player=desk.player, time_zone="America/Lima")
    assert "Times are in America/Lima" in desk.read("/admin/core/season/")


def test_a_lost_upload_is_not_replaced_by_a_generated_galaxy(desk):
    for handle in ("0" * 64, "../secret_key"):
        assert "no longer here" in preview(desk, galaxy_file_kept=handle).errors["galaxy_file"][0]


def test_a_seasons_life_is_logged_and_a_double_click_runs_one_turn(make_world, desk):
    season = make_world(start=False).season
    assert "not started" in desk.refused("pause_season", season)
    for key in ("start_season", "pause_season", "resume_season"):
        desk.do(key, season)
    for _click in range(2):
        desk.do("run_turn", season, action_token="one page")
    assert fresh(season).turn == 1
    desk.do("end_season", season, reason="Time is up")
    assert "No clan won." in desk.read("/admin/")
    entries = LogEntry.objects.filter(user=desk.player, object_id=season.pk).order_by("pk")
    assert len(entries) == 5 and deed_of(entries[4]) == "End the season: Time is up"

    desk.do("create_season", **SETTINGS, planets=8, previewed=preview(desk, planets=8).print, create="")
    assert "past season" in desk.refused("end_season", season)
    assert current_season().status == "preparing"


def test_the_timetable_is_replaced(world, desk):
    desk.do("change_timetable", world.season, every_seconds=600, quiet_from="01:00", quiet_until="07:00")
    desk.do("change_timetable", world.season, times="19:00", time_zone="Europe/Berlin")
    assert world.season.next_turn_at == datetime(2030, 1, 7, 18, tzinfo=UTC) and not world.season.timetable.quiet_from
    assert "either an interval" in desk.refused("change_timetable", world.season, times="19:00", every_seconds=5)
    assert "seconds between turns" in desk.refused("change_timetable", world.season)
    assert "future" in desk.refused("change_timetable", world.season, every_seconds=5, ends_at="2020-01-01T10:00")


def test_an_edited_galaxy_passes_the_audit_and_exports(make_world, desk):
    world = make_world(start=False)
    desk.do("create_planet", name="Golf", x=0.9, y=0.9, neighbour="echo")
    golf = world.planet("Golf")
    desk.do("link_planet", golf, neighbour="#1")
    desk.do("remove_planet", world.planet("Bravo"))
    desk.do("edit_planet", golf, name="Hotel", x=0.8, y=0.1, biome="ice", moon_of="Echo", chickens="on")
    desk.do("place_structure", golf, type_key="mine", level=1)
    desk.do("edit_structure", golf.structures.get(type="mine"), level=3, site=4)
    for name in ("Alpha", "Cobalt", "Delta"):
        desk.do("place_structure", world.planet(name), type_key="artefact", level=1)
    desk.do("remove_structure", world.planet("Delta").structures.get(type="artefact"))
    assert world.planet("Alpha").artefact and not world.planet("Delta").artefact
    assert "Hotel" in desk.read(f"/admin/core/season/{world.season.pk}/change/")

    desk.do("start_season", world.season)
    desk.do("name_external_map", golf, external_map="Comet Catcher")
    assert "while the season is running" in desk.refused("remove_planet", golf)
    assert not audit_site()
    exported = desk.read(f"/admin/core/season/{world.season.pk}/galaxy.json")
    galaxy = read_galaxy(exported.encode(), seed=99, rules=world.rules)
    assert galaxy == galaxy_of(world.season)
    hotel = galaxy.planets[-1]
    assert (hotel.name, hotel.moon_of, hotel.map.biome, hotel.external_map) == ("Hotel", 5, "ice", "Comet Catcher")
    assert (hotel.structures[1].level, hotel.structures[1].site) == (3, 4)


def test_an_edit_that_would_break_the_galaxy_changes_nothing(make_world, desk):
    world = make_world(start=False)
    alpha, before = world.planet("Alpha"), galaxy_of(world.season)
    place = {"name": "Alpha", "x": 0, "y": 0, "biome": "ice"}
    for cause, key, subject, values in [
        ("islands", "remove_planet", world.planet("Cobalt"), {}),
        ("islands", "remove_link", Link.objects.first(), {}),
        ("at least 3 artefacts", "remove_planet", world.planet("Foxtrot"), {}),
        ("keeps its wormhole", "remove_structure", alpha.structures.get(), {}),
        ("already linked", "link_planet", alpha, {"neighbour": "Bravo"}),
        ("two different planets", "link_planet", alpha, {"neighbour": "Alpha"}),
        ("no planet", "link_planet", alpha, {"neighbour": "#99"}),
        ("the limit is 1", "place_structure", alpha, {"type_key": "wormhole", "level": 1}),
        ("not free", "place_structure", alpha, {"type_key": "mine", "level": 1, "site": 0}),
        ("highest level", "place_structure", alpha, {"type_key": "mine", "level": 10**30}),
        ("stands on no site", "place_structure", alpha, {"type_key": "defences", "level": 1, "site": 2}),
        ("a moon itself", "edit_planet", alpha, {**place, "moon_of": "Alpha"}),
        ("control characters", "edit_planet", alpha, {**place, "name": "a\x07b"}),
    ]:
        assert cause in desk.refused(key, subject, **values), cause
    assert galaxy_of(world.season) == before and not LogEntry.objects.exists()
