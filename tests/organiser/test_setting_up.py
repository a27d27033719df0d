"""The guided path, homes, the editor's save, house rules and exports."""

import csv
import io
import json
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from PIL import Image

from campaign.models import Announcement, Backdrop, Home
from campaign.selectors.galaxies import galaxy_of
from campaign.services.galaxy_revision import galaxy_version
from clans.models import Clan, Player
from core.actions.current_season import current_season
from core.actions.jobs import run_due_jobs
from core.models import Event
from notifications.models import Webhook
from notifications.webhooks.formats import compose
from organiser.new_war import create_war, plan_war
from organiser.roster.planning import plan_roster
from organiser.summary import length_sentences
from seasons.audit import audit_site
from seasons.lifecycle import end_season, start_season
from seasons.plans import PlanError, changed_timetable
from seasons.presets import presets
from seasons.turns import run_turn_now
from tests.battles.support import duel
from tests.organiser.support import address
from tests.support.world import START, api_client, page_client

EXAMPLE = Path(__file__).parents[2] / "docs/examples/lantern-war"
ROSTER = b"name,clan,tag\numa,Owls,OWL\nval,Owls,\nwim,Larks,"


def holders():
    return dict(current_season().planets.exclude(clan=None).values_list("name", "clan__name"))


def picture(size=(40, 20)):
    file = io.BytesIO()
    Image.new("RGB", size, "teal").save(file, "JPEG")
    return SimpleUploadedFile("ours.jpg", file.getvalue())


def test_the_example_war_runs_from_the_command(time):
    files = {
        "roster": "roster.csv",
        "galaxy": "galaxy.csv",
        "backdrop": "backdrop.webp",
        "house-rules": "house-rules.md",
    }
    output, errors = io.StringIO(), io.StringIO()
    options = [f"--{option}={EXAMPLE / name}" for option, name in files.items()]
    call_command("season", "create", "--preset=league", *options, stdout=output, stderr=errors)
    assert len(list(csv.DictReader(io.StringIO(output.getvalue())))) == 40 and "Warning" not in errors.getvalue()
    season = start_season()
    assert not season.rules.clans.founding and sorted(Counter(holders().values()).values()) == [2] * 4
    assert len({planet.owner_id for planet in season.planets.exclude(clan=None)}) == 8
    galaxy = api_client().get("/api/v1/galaxy/").json()
    backdrop, lantern = galaxy["backdrop"], galaxy["planets"][-1]
    assert (lantern["x"] - backdrop["left"]) / backdrop["width"] == pytest.approx(0.5)
    assert Image.open(io.BytesIO(page_client().get(backdrop["url"]).content)).size == (1600, 1000)
    assert "<strong>one game</strong>" in page_client().get("/rules/house/").text
    at_the_start = holders()
    run_turn_now()
    assert holders() == at_the_start and not audit_site()


def test_owners_hold_even_an_artefact_world_and_a_planet_in_a_rivals_shadow(time):
    rows = ["name,links,owner,structures", "Eye,A;B;C,Larks,", *(f"{name},,owl,artefact" for name in "ABC"), "Far,A,,"]
    create_war(plan=plan_war(roster_file=ROSTER, galaxy_file="\n".join(rows).encode(), seed=1))
    assert not holders()
    start_season()
    wanted = {"Eye": "Larks", "A": "Owls", "B": "Owls", "C": "Owls"}
    assert holders() == wanted
    run_turn_now()
    assert wanted.items() <= holders().items() and not audit_site()


def test_an_unknown_owner_is_a_new_faction_unless_a_roster_names_them(time):
    galaxy = b"name,owner\nA,Owls\nB,Lark\nC,"
    with pytest.raises(
        PlanError, match=r"planet 2 \(B\), `owner`: `Lark` is none of the factions; did you mean `Larks`"
    ):
        plan_war(roster_file=ROSTER, galaxy_file=galaxy)
    create_war(plan=plan_war(galaxy_file=galaxy))
    assert sorted(Home.objects.values_list("planet__name", "clan__name")) == [("A", "Owls"), ("B", "Lark")]


def test_ai_clans_are_dealt_homes_too_and_a_ruleset_file_can_keep_founding_on(time):
    plan = plan_war(preset="evening", roster_file=ROSTER, homes=2, seed=3)
    create_war(plan=plan)
    start_season()
    assert Counter(holders().values()) == dict.fromkeys(Clan.objects.values_list("name", flat=True), 2)
    assert Clan.objects.count() == 2 + plan.season.ai_clans > 2 and not audit_site()
    assert plan_war(roster_file=ROSTER, ruleset_file=b"clans.founding = true").season.rules.clans.founding
    assert plan_war(roster_file=b"name\nsolo").season.rules.clans.founding


def test_the_path_stops_at_the_step_with_the_mistake(desk):
    def shown(**values):
        return desk.post("create_season", **{"preset": "league"} | values).context["form"].step

    bad = {"roster_file": SimpleUploadedFile("r.csv", b"name,role\numa,boss")}
    assert [shown(step=2), shown(step=3, **bad), shown(step=2, times="never"), shown(times="never")] == [2, 1, 2, 3]
    assert [shown(step=0, planets=1), shown(artefacts=2), shown(homes=20, factions="A\nB"), shown()] == [0, 2, 2, 4]
    wide = desk.post("create_season", backdrop_file=picture((8193, 1))).context["form"]
    assert "at most 8,192 pixels" in wide.errors["backdrop_file"][0]


def test_the_admin_makes_colours_fills_and_dissolves_a_faction(make_world, desk):
    world = make_world(rules={"clans": {"founding": False}})
    desk.do("create_faction", name="Green Fleet")
    green = Clan.objects.get(tag="GF")
    assert "exists or once existed" in desk.refused("create_faction", name="green fleet")
    desk.do("recolour_clan", green, colour="#00AA00")
    desk.do("deal_clanless_players")
    assert Player.objects.get(clan__colour="#00aa00", role="founder") == world.merc
    assert "valid choice" in desk.refused("move_player", world.merc, clan=10**30)
    desk.do("dissolve_clan", green)
    assert not green.members.exists() and not audit_site()


def test_an_open_season_is_named_before_the_first_step(world, desk):
    page = desk.read(address("create_season"))
    assert "End Season 1 before creating another." in page and "What kind of war?" not in page


def test_the_likely_end_follows_the_timetable():
    preset = presets()["six-weeks"]
    sentence, warnings = length_sentences("six-weeks", preset.ruleset, preset.timetable, START)
    assert "Likely to end around Feb. 17, 2030, 22:00." in sentence and not warnings
    daily = changed_timetable(preset.timetable, times=["19:00"])
    sentence, warnings = length_sentences("six-weeks", preset.ruleset, daily, START)
    assert "around June 23, 2030" in sentence
    assert warnings == ["With these settings the season lasts about 24 weeks. “Six weeks” is made for 6 weeks."]
    cut_short = changed_timetable(preset.timetable, ends_at=datetime(2030, 1, 10, tzinfo=UTC))
    assert "about 2 days" in length_sentences("six-weeks", preset.ruleset, cut_short, START)[1][0]


def test_a_season_without_artefacts_shows_none(time):
    create_war(plan=plan_war(roster_file=ROSTER, planets=8, changes={"galaxy": {"artefacts": 0}}))
    start_season()
    for path in ("/", "/?view=table", "/standings/"):
        assert "rtefact" not in page_client().get(path).text.split("<main")[1], path
    manual = page_client().get("/rules/").text.split("<main")[1]
    assert "rtefact" not in manual


class TestTheEditor:
    @pytest.fixture
    def season(self, make_world):
        return make_world(start=False).season

    def form(self, season, **edits):
        return {"edits": json.dumps(edits), "version": galaxy_version(galaxy_of(season))}

    def test_it_stores_every_kind_of_change(self, season, desk):
        new = {
            "id": -1,
            "name": "Golf",
            "x": 1.5,
            "y": 0.5,
            "owner": "Red",
            "structures": [{"type": "mine", "level": 2}],
        }
        renamed = {"id": 1, "name": "Alef", "x": 0.1, "y": 0.4, "external_map": "Dune", "chickens": True}
        edits = {"planets": [new, renamed], "removed": [2], "linked": [[1, -1], [-1, 6], [1, 3]], "unlinked": [[4, 3]]}
        alpha = season.planets.get(name="Alpha").pk
        desk.do("edit_galaxy", season, **self.form(season, **edits, frame=[0.1, 0, 1.4, 1]), picture=picture())
        galaxy = galaxy_of(season)
        alef, golf, backdrop = galaxy.planets[0], galaxy.planets[-1], Backdrop.objects.get()
        assert season.planets.get(pk=alpha).name == "Alef" and (alef.external_map, alef.chickens) == ("Dune", True)
        assert [(each.type, each.level) for each in golf.structures] == [("wormhole", 1), ("mine", 2)]
        assert sorted(galaxy.links) == [(1, 3), (1, 7), (4, 5), (5, 6), (6, 7)]
        assert (alef.x, golf.x) == (0.04, 0.96) == pytest.approx((backdrop.left, backdrop.left + backdrop.width))
        desk.do("start_season", season)
        assert holders() == {"Golf": "Red"} and not audit_site()
        assert "while the season is running" in desk.refused("edit_galaxy", season, **self.form(season))

    def test_what_would_break_the_galaxy_changes_nothing(self, season, desk):
        before, alpha = galaxy_of(season), {"id": 1, "name": "Alpha", "x": 0, "y": 0}
        for cause, edits in {
            "2 islands": {"unlinked": [[2, 3]]},
            "at least 3 artefacts": {"removed": [6]},
            "There is no clan “Pink”": {"planets": [alpha | {"owner": "Pink"}]},
            "no level 9": {"planets": [alpha | {"structures": [{"type": "mine", "level": 9}]}]},
            "names planet 77": {"linked": [[1, 77]]},
            "must be at most 1000": {"planets": [alpha | {"x": 1e30}]},
            "at least 2 planets": {"removed": [1, 2, 3, 4, 5, 6]},
        }.items():
            assert cause in desk.refused("edit_galaxy", season, **self.form(season, **edits)), cause
        assert galaxy_of(season) == before

    def test_a_stale_page_gets_its_work_back(self, season, desk):
        stale = self.form(season, linked=[[1, 6]])
        desk.do("deal_homes", season, planets_each=1)
        assert sorted(Home.objects.values_list("clan__name", flat=True)) == ["Blue", "Red"]
        page = desk.post("edit_galaxy", season, **stale).text
        assert "changed the galaxy meanwhile" in page and "[[1, 6]]" in page and self.form(season)["version"] in page


def test_house_rules_and_announcements_reach_pages_api_and_webhook(world, desk):
    webhook = Webhook.objects.create(url="https://discord.com/api/webhooks/1/x", format="discord")
    desk.do("write_house_rules", world.season, text="**No** rushing <script>" + " long" * 900)
    assert "already read like that" in desk.refused(
        "write_house_rules", world.season, text="**No** rushing <script>" + " long" * 900
    )
    desk.do("make_announcement", world.season, title="Final @everyone", text="On *Sunday*")
    page = page_client().get("/rules/house/").text
    assert "<strong>No</strong> rushing &lt;script&gt;" in page and "<em>Sunday</em>" in page
    assert "Final @everyone" in page_client().get("/").text and "/rules/house/" in page_client().get("/rules/").text
    assert api_client().get("/api/v1/announcements/").json()["results"][0]["text"] == "On *Sunday*"
    assert api_client().get("/api/v1/house-rules/").json()["text"].startswith("**No**")

    events = list(Event.objects.filter(pk__in=webhook.deliveries.values("event")).order_by("pk"))
    rules, announcement = (json.loads(compose(webhook, [event]).body) for event in events)
    assert "/rules/house/>)\n**No** rushing" in rules["content"] and len(rules["content"]) == 2000
    assert announcement["content"].endswith("\nOn *Sunday*") and announcement["allowed_mentions"] == {"parse": []}
    desk.do("remove_announcement", Announcement.objects.get())
    assert "Sunday" not in page_client().get("/rules/house/").text


def test_exports_are_text_in_a_spreadsheet_and_the_rosters_import_again(world, desk):
    def export(name):
        response = desk.client.get(f"/admin/core/season/{world.season.pk}/{name}.csv")
        return b"".join(response.streaming_content)

    def rows(name):
        return list(csv.DictReader(io.StringIO(export(name).decode("utf-8-sig"))))

    duel(world)
    run_due_jobs()
    desk.do("rename_clan", world.red, name="=1+1", tag="RED")
    assert {row["clan"] for row in rows("standings")} == {"'=1+1", "Blue"}
    (battle,) = rows("battles")
    assert (battle["attacking_clan"], battle["attackers"], battle["defenders"]) == ("'=1+1", "ada", "cy")
    assert battle["winner"] in ("attacker", "defender")
    assert not plan_roster(export("rosters")).changes
    end_season()
    desk.do("move_player", Player.objects.get(username="bob"), clan=world.blue.pk)
    assert {row["name"]: row["tag"] for row in rows("rosters")} == {"ada": "RED", "bob": "RED", "cy": "C1", "di": "C1"}
