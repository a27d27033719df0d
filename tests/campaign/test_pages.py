import re

import icalendar
import pytest
from django.urls import reverse

from campaign.models import Fleet, Planet, ScheduledAttack, Structure
from campaign.services.attacks import schedule_attack
from campaign.services.ships import send_ships
from clans.models import Clan, Player
from core import clock
from core.ruleset import standard
from core.ruleset.timetable import Timetable
from seasons.creation import create_season
from seasons.lifecycle import mark_paused
from tests.campaign.helpers import count_queries, end_season, play_turn, time_of_turn
from tests.campaign.scenery import CLAN_PANELS, PLAYER_PANELS, furnish, panel
from tests.support.world import api_client, line_galaxy, make_clan, make_player, page_client, under_gate

MARKUP = "<i>x</i>"


@pytest.fixture
def busy(world, time):
    return furnish(world, time)


def address(world, name):
    return reverse("planet", args=[world.planet(name).pk])


def words(response):
    return " ".join(re.sub(r"<[^>]+>", " ", response.content.decode()).split())


def read(player, path):
    response = page_client(player).get(path)
    assert response.status_code == 200, path
    return words(response)


def test_a_planet_tells_each_reader_where_they_stand(busy):
    bravo = address(busy, "Bravo")
    rival, owner = read(busy.cy, bravo), read(busy.ada, bravo)
    assert "60 real, 100 shadow" in rival
    assert "Lead 267" in rival
    assert "To take it 268" in rival
    assert "Bombing Bravo takes 4 ships; you have 1." in rival
    assert "Repair" not in rival
    assert "To lose it 268" in owner
    assert "Repair 100 credits" in owner
    assert "That costs 2,500 credits; you have" in owner
    assert "Only the owner builds here" in read(busy.bob, bravo)
    assert "Sign in to send ships" in read(None, bravo)


def test_a_sender_outside_the_room_is_told(busy):
    assert "Enter the battle room" in read(busy.cy, address(busy, "Bravo") + "#fleets")
    busy.cy.room_entries.create(season=busy.season)
    assert "only while you are in the battle room" not in read(busy.cy, address(busy, "Bravo"))


def test_the_planets_forms_work_without_scripts(busy):
    bravo, ada, di = address(busy, "Bravo"), page_client(busy.ada), page_client(busy.di)
    mine = Structure.objects.get(type="mine")
    busy.give(busy.di, ships=2)
    for client, path, data in [
        (ada, f"{bravo}build/", {"type": "fleet_command", "site": "5", "from_treasury": "true"}),
        (ada, f"/structures/{mine.pk}/repair/", {}),
        (ada, f"/structures/{mine.pk}/upgrade/", {}),
        (ada, f"/structures/{Structure.objects.get(type='ship_factory').pk}/clear/", {}),
        (ada, f"{bravo}engage/", {"clan": busy.blue.pk}),
        (di, f"{bravo}send/", {"send-ships": "1", "action_known": "too_small"}),
    ]:
        assert client.post(path, data | {"action_page": bravo}).url.partition("#")[0] == bravo, path
    built = dict(busy.planet("Bravo").structures.values_list("type", "site"))
    assert (built["fleet_command"], "ship_factory" in built, Structure.objects.get(pk=mine.pk).level) == (5, False, 3)
    assert Fleet.objects.get().player == busy.di
    assert "Your bombs destroyed" in words(di.post(f"{bravo}bomb/", {"action_page": bravo}, follow=True))


def test_a_refused_form_keeps_what_was_typed(busy):
    bravo = address(busy, "Bravo")
    response = page_client(busy.di).post(f"{bravo}send/", {"send-ships": "1 000", "action_page": bravo})
    assert response.status_code == 409
    assert b'value="1 000"' in response.content
    assert "Ships needed: 1,000; you have 3." in words(response)


def test_the_calendar_follows_the_readers_zone_and_is_joined_with_one_click(busy):
    bob = page_client(busy.bob)
    bob.cookies["time_zone"] = "Pacific/Auckland"
    page = bob.get("/attacks/")
    assert "Tue 8 01:09 Cobalt" in words(page)
    join = re.search(r'id="join-.*?</form>', page.content.decode(), re.S)[0]
    bob.post("/attacks/schedule/", dict(reversed(re.findall(r'name="(attack-\w+)" value="([^"]+)"', join))))
    assert "4 gathered, 1 needed" in read(busy.ada, "/attacks/")
    bob.post(f"/attacks/{ScheduledAttack.objects.get(player=busy.bob).pk}/cancel/")
    assert busy.wallet(busy.bob).ships == 3
    bob.cookies["time_zone"] = "Nowhere/Land"
    assert "Mon 7 12:09 Cobalt" in words(bob.get("/attacks/"))
    assert "Nothing is planned" in read(busy.cy, "/attacks/")
    assert "scheduled an attack" not in read(busy.cy, address(busy, "Cobalt"))


def test_the_feed_lasts_until_it_is_reset_or_its_player_leaves(busy, time):
    Planet.objects.filter(name="Cobalt").update(name="A;B\nEND:VEVENT")
    visitor, bob = page_client(), api_client(busy.bob)
    assert bob.get("/api/v1/attacks/calendar/").json() == {"url": None}
    first = bob.post("/api/v1/attacks/calendar/").json()["url"]
    (event,) = icalendar.Calendar.from_ical(visitor.get(first).content).walk("VEVENT")
    assert (event["summary"], event["dtstart"].dt) == ("Attack on A;B\nEND:VEVENT", time_of_turn(9))

    page_client(busy.bob).post("/attacks/calendar/reset/")
    second = bob.get("/api/v1/attacks/calendar/").json()["url"]
    assert [visitor.get(url).status_code for url in (first, second, "/attacks/calendar.ics")] == [404, 200, 404]
    Player.objects.filter(pk=busy.bob.pk).update(clan=None)
    assert visitor.get(second).status_code == 404
    time.advance(hours=1)
    Player.objects.filter(pk=busy.bob.pk).update(clan=busy.red, joined_clan_at=clock.now())
    assert visitor.get(second).status_code == 404


def test_standings_chart_the_turns_and_keep_past_seasons(busy):
    old, bravo = busy.season, address(busy, "Bravo")
    page = page_client().get("/standings/?figure=credits")
    assert page.context["chart"]["x"] == [1, 2]
    assert page.context["figure"] == "Planets"
    end_season()
    create_season(galaxy=line_galaxy(), rules=standard(), timetable=Timetable(every_seconds=60), seed=2)
    assert "Blue has won" in read(None, f"/standings/?season={old.pk}")
    assert "Blue · ended by the organiser" in read(None, "/standings/")
    assert "The season has ended." in words(page_client(busy.cy).get(bravo, follow=True))


def test_the_manual_takes_its_numbers_from_the_season(make_world):
    make_world(
        rules={"ships": {"hangar": 77}, "battle": {"base_health": 4321}, "victory": {"wealth": {"enabled": True}}}
    )
    text = read(None, "/rules/")
    assert all(part in text for part in ("room for 77", "4321 health", "250,000 credits", "Deep drilling"))


def test_pages_stand_without_a_season(db):
    member = make_player("eve", make_clan("Green"))
    assert "Standard rules" in read(member, "/rules/")
    assert "There is no season yet." in read(member, "/attacks/")
    assert "eve" in read(None, "/standings/")


def test_pages_stand_before_the_start_and_after_the_end(make_world):
    world = make_world(start=False)
    for reason in ("The season has not started yet.", "The season has ended."):
        assert all(reason in read(world.ada, path) for path in (address(world, "Foxtrot"), "/attacks/"))
        assert reason in panel(world, "clan_research", world.red, world.ada)
        assert "No clan has made a start." in read(world.ada, "/standings/")
        if world.season.status == "preparing":
            end_season()


def test_names_stay_text_in_a_paused_season(busy):
    bravo = address(busy, "Bravo")
    Planet.objects.update(name=MARKUP, system=MARKUP)
    Clan.objects.update(name=MARKUP, tag="<i>x")
    Player.objects.filter(pk=busy.cy.pk).update(username=MARKUP)
    under_gate(mark_paused)
    pages = [page_client(busy.ada).get(path).content.decode() for path in (bravo, "/attacks/", "/standings/")]
    assert all("&lt;i&gt;x" in page for page in pages)
    pages += [panel(busy, name, busy.red, busy.ada) for name in CLAN_PANELS]
    pages += [panel(busy, name, busy.ada, busy.ada) for name in PLAYER_PANELS]
    assert not any("<i>x" in page for page in pages)


def test_query_counts_do_not_grow(busy):
    bravo = address(busy, "Bravo")
    api = ["season/", "seasons/", "attacks/", "research/", "statement/", "treasury/statement/", "treasury/"]
    api += ["standings/", "standings/players/", "standings/history/", bravo[1:], f"{bravo[1:]}actions/"]
    paths = [bravo, "/attacks/", "/standings/", "/rules/", *(f"/api/v1/{path}" for path in api)]
    owner, rival = page_client(busy.ada), page_client(busy.di)
    visits = [(owner, path) for path in paths] + [(rival, bravo)]
    for client in (owner, rival):
        client.get(bravo)  # A session's first page costs more.
    before = [count_queries(*visit) for visit in visits]
    for number in range(4):
        stranger, mate = make_player(f"rival{number}", make_clan(f"Clan {number}")), make_player(f"m{number}", busy.red)
        busy.give_influence(stranger, "Bravo", 10 + number)
        send_ships(player=stranger, planet=busy.planet("Bravo"), ships=1)
        schedule_attack(player=mate, planet=busy.planet("Cobalt"), ships=1, at=time_of_turn(20 + number))
    play_turn()
    assert [count_queries(*visit) for visit in visits] == before
