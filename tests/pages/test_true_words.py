"""What pages, messages and emails say is so."""

import html
import io
import re
from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import translation
from PIL import Image

from accounts.services.closing import delete_account
from briefing.map.selectors.timelapse import timelapse_document
from campaign.models import Asset, Planet
from campaign.services.research import queue_research
from core.actions.refusals import Refusal
from core.events import event_text
from core.models import Event
from core.ruleset.timetable import Timetable
from notifications.inbox import notifications_of
from organiser.corrections import correct_balance, correct_treasury
from organiser.summary import _timetable_sentences
from tests.battles.support import finish, invade
from tests.campaign.helpers import play_turn
from tests.pages.forms import Visitor
from tests.support.world import api_client, fresh, make_player, page_client


def words(player, route, *rows, language="en", query=""):
    return Visitor(player, language).open(reverse(route, args=[row.pk for row in rows]) + query).words


def test_an_owner_with_no_seat_hears_of_the_battle(world):
    world.give_influence(world.cy, "Alpha")
    battle = invade(world, world.ada)
    assert not battle.seats.filter(player=world.cy).exists()
    assert "invasion_began" in [each.event.kind for each in notifications_of(world.cy)]
    assert "invasion_began" not in [each.event.kind for each in notifications_of(world.di)]
    finish(battle, "defender")
    kinds = [each.event.kind for each in notifications_of(world.cy)]
    assert (kinds.count("invasion_began"), kinds.count("attack_repelled")) == (0, 1)  # The result takes its line.


def test_a_correction_names_its_amount_and_asset(world):
    correct_balance(player=world.ada, asset=Asset.CREDITS, amount=4185, note="a bug")
    correct_balance(player=world.ada, asset=Asset.SHIPS, amount=-1, note="a bug")
    correct_balance(player=world.ada, asset=Asset.INFLUENCE, amount=5, note="a bug", planet=world.planet("Alpha"))
    correct_treasury(clan=world.red, amount=7, note="a bug")
    events = list(Event.objects.filter(kind="balance_corrected").order_by("pk"))
    balances = [
        "your credits by +4,185",
        "your ships by −1",
        "your influence on Alpha by +5",
        "your clan's treasury by +7",
    ]
    assert [event_text(event) for event in events] == [f"The organiser corrected {each}: a bug" for each in balances]
    with translation.override("de"):
        assert "deine Credits um +4.185" in event_text(events[0])
    stored = Event(kind="balance_corrected", params={"note": "long ago"})
    assert event_text(stored) == "The organiser corrected a balance of yours: long ago"
    with pytest.raises(Refusal, match="above or below 0"):
        correct_treasury(clan=world.red, amount=0, note="nothing")


def test_a_treasury_line_names_its_project(world):
    world.give(world.red, credits=5000)
    key, project = next(iter(world.rules.research.projects.items()))
    queue_research(player=world.ada, project=key)
    page = Visitor(world.bob).open(reverse("clan-research", args=[world.red.pk]))
    assert project.name.en in page.element("treasury")
    assert api_client(world.bob).get(reverse("api-treasury-statement")).json()["results"][0]["project"] == key


def icon():
    picture = io.BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "PNG")
    return SimpleUploadedFile("ours.png", picture.getvalue())


def test_a_refused_form_says_that_its_file_is_gone(world):
    answer = Visitor(world.merc).open(reverse("clan-new")).submit("clan-form", name="red", tag="NEW", icon=icon())
    assert answer.status == 409 and "The file “ours.png” was not kept." in answer.words


def test_clan_settings_that_contradict_each_other_are_refused(world):
    page = Visitor(world.ada).open(reverse("clan-settings", args=[world.red.pk]))
    for values in ({"password": "new secret", "remove_password": "on"}, {"icon": icon(), "remove_icon": "on"}):
        answer = page.submit("clan-form", **values)
        assert answer.status == 400 and "not both" in answer.words and "are saved" not in answer.words
    assert not fresh(world.red).has_password


def test_the_time_zone_is_saved_without_quiet_hours(world):
    page, form = Visitor(world.ada).open(reverse("notification-settings")), reverse("notification-settings-save")
    page.submit(form)
    assert fresh(world.ada).time_zone == ""
    assert "in Asia/Tokyo time" in page.submit(form, time_zone="Asia/Tokyo").words
    assert fresh(world.ada).time_zone == "Asia/Tokyo"


def test_a_lab_without_its_lower_tier_says_so(world):
    units = world.rules.battle.units
    third = next(key for key, unit in units.items() if unit.tier == 3)
    second = next(key for key, unit in units.items() if (unit.line, unit.tier) == (units[third].line, 2))
    world.give_influence(world.cy, "Alpha")
    world.give_influence(world.ada, "Delta")
    world.place(f"tech_{second}", "Alpha")
    lab = world.place(f"tech_{third}", "Alpha", captor=world.ada, captor_clan=world.red, captured_until_turn=9)

    def card():
        return Visitor().open(reverse("planet", args=[lab.planet_id])).element(f"structure-{lab.pk}")

    assert "stays locked" in card() and units[second].name.en in card() and "Unlocks" not in card()
    world.place(f"tech_{second}", "Delta")
    assert "Unlocks" in card()


def test_another_clans_research_says_why_it_is_not_shown(world):
    assert "Only its members see" in words(world.cy, "clan-research", world.red)


def test_lists_that_are_cut_link_to_the_rest(world):
    Planet.objects.exclude(name__in=["Echo", "Foxtrot"]).update(battle_id=7)
    assert "All 4 battles" not in words(None, "galaxy")
    Planet.objects.filter(name="Echo").update(battle_id=8)
    assert "All 5 battles" in words(None, "galaxy")
    for number in range(21):
        world.give_influence(make_player(f"holder{number}", world.red), "Foxtrot", 100 - number)
    planet = world.planet("Foxtrot")
    assert "Only the largest holders" in words(None, "planet", planet) and "holder20" not in words(
        None, "planet", planet
    )
    assert "holder20" in words(None, "planet", planet, query="?holders=all")


def test_the_standings_count_a_turns_planets_as_the_timelapse_does(world):
    for taker, name, points in ((world.ada, "Alpha", 60), (world.ada, "Delta", 60), (world.cy, "Delta", 90)):
        play_turn()
        world.give_influence(taker, name, points)
    control, by_timelapse = {}, []
    for frame in timelapse_document(world.season)["frames"]:
        control |= {change["planet"]: change["clan"] for change in frame["changes"]}
        by_timelapse.append(list(control.values()).count(world.red.pk))
    chart = page_client().get(reverse("standings")).context["chart"]
    assert next(line["values"] for line in chart["series"] if line["label"] == "Red") == by_timelapse == [1, 2, 1]
    history = api_client().get(reverse("api-standing-history")).json()["results"]
    assert [row["planets_at_end"] for row in history if row["clan"] == world.red.pk] == [1, 2, 1]


def test_a_refusal_groups_digits_as_buttons_do():
    refusal = Refusal("dear", "%(price)s for #%(id)s", price=4185, id=4185)
    assert str(refusal) == "4,185 for #4185"
    with translation.override("de"):
        assert str(refusal) == "4.185 for #4185"


def test_a_deleted_account_is_named_in_the_readers_language(world):
    battle = finish(invade(world, world.bob))
    delete_account(player=world.bob)
    for route, *rows in (("player", world.bob), ("galaxy",), ("battle", battle), ("planet", battle.planet)):
        german = words(None, route, *rows, language="de")
        assert f"[gelöscht {world.bob.pk}]" in german and "[deleted" not in german, route
    assert f"[deleted {world.bob.pk}]" in words(None, "player", world.bob)


def test_an_end_date_ends_its_sentence_once():
    timetable = Timetable(every_seconds=60, ends_at=datetime(2030, 3, 1, 23, tzinfo=UTC))
    assert "The season ends on March 1, 2030, 23:00." in list(_timetable_sentences(timetable))


def test_the_feed_leads_to_all_the_news_that_its_reader_may_see(world):
    for amount in range(1, 61):
        correct_treasury(clan=world.red, amount=amount, note="a bug")
    visitor = Visitor(world.ada)
    assert 'href="/?view=news"' in visitor.open("/").element("feed")
    newest = visitor.open("/?view=news")
    older = visitor.open(html.unescape(re.search(r'href="([^"]*before=[^"]*)"', newest.html)[1]))
    assert re.findall(r"by \+(\d+):", newest.words + older.words) == [str(amount) for amount in range(60, 0, -1)]
    assert "a bug" not in words(world.cy, "galaxy", query="?view=news")
