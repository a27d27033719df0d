import gzip
import json
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from briefing.map.api.serializers import GalaxySerializer, OutlookSerializer, TimelapseSerializer
from briefing.map.selectors.timelapse import MOST_FRAMES
from campaign.models import ControlChange, Structure
from campaign.services.attacks import schedule_attack
from campaign.services.ships import send_ships
from campaign.services.victory import Verdict, mark_ended
from core.models import Season
from seasons.creation import create_season
from tests.support.world import START, api_client, line_galaxy, under_gate

GALAXY, TIMELAPSE, OUTLOOK = "/api/v1/galaxy/", "/api/v1/galaxy/timelapse/", "/api/v1/galaxy/outlook/"
EVENTS = "/api/v1/events/"


def planets_by_name(path=GALAXY):
    return {planet["name"]: planet for planet in api_client().get(path).json()["planets"]}


def kinds(player, query=""):
    return [event["kind"] for event in api_client(player).get(EVENTS + query).json()["results"]]


def plot_in_secret(world):
    schedule_attack(player=world.ada, planet=world.planet("Delta"), ships=1, at=START + timedelta(minutes=10))


def test_the_galaxy_holds_what_the_map_draws(world):
    world.give_influence(world.ada, "Alpha", 200)
    world.give_influence(world.cy, "Alpha", 30)
    world.place("mine", "Alpha")
    world.place("defences", "Alpha")
    send_ships(player=world.cy, planet=world.planet("Alpha"), ships=2)
    send_ships(player=world.di, planet=world.planet("Alpha"), ships=1)

    planets = planets_by_name()

    alpha = planets["Alpha"]
    assert (alpha["clan"], alpha["owner"]) == (world.red.pk, world.ada.pk)
    assert alpha["income"] == world.rules.structure_types["mine"].level(1).income
    assert alpha["defence"] == world.rules.structure_types["defences"].level(1).defence
    assert alpha["orbit"] == [{"clan": world.blue.pk, "ships": 3}]
    assert alpha["leaders"] == [{"clan": world.red.pk, "total": 200}, {"clan": world.blue.pk, "total": 30}]
    assert (planets["Foxtrot"]["clan"], planets["Foxtrot"]["artefact"]) == (None, True)


def test_a_ruined_wormhole_breaks_its_links(world):
    Structure.objects.filter(planet=world.planet("Alpha")).update(health_percent=0)
    links = api_client().get(GALAXY).json()["links"]
    assert [link["strength"] for link in links] == [0, 0.25, 0.25, 0.25, 0.25]


@pytest.mark.parametrize(
    ("path", "shape"), [(GALAXY, GalaxySerializer), (TIMELAPSE, TimelapseSerializer), (OUTLOOK, OutlookSerializer)]
)
def test_answers_have_the_described_shape(world, path, shape):
    world.give_influence(world.ada, "Alpha")
    send_ships(player=world.ada, planet=world.planet("Bravo"), ships=1)
    answer = api_client(world.ada).get(path).json()
    described = shape(data=answer)
    assert described.is_valid(), described.errors
    assert described.data == answer


def test_the_etag_follows_public_changes_only(world):
    client = api_client()
    etag = client.get(GALAXY)["ETag"]
    plot_in_secret(world)
    assert client.get(GALAXY, headers={"If-None-Match": etag}).status_code == 304
    assert api_client(world.ada).get(GALAXY)["ETag"] == etag
    world.give_influence(world.ada, "Alpha")
    assert client.get(GALAXY, headers={"If-None-Match": etag}).status_code == 200


def test_a_repeat_costs_one_query_zipped_or_not(world, django_assert_num_queries):
    client = api_client()
    plain = client.get(GALAXY)
    with django_assert_num_queries(1):
        zipped = client.get(GALAXY, headers={"Accept-Encoding": "gzip, br"})
    assert json.loads(gzip.decompress(zipped.content)) == plain.json()
    assert client.get(GALAXY, headers={"If-None-Match": zipped["ETag"]}).status_code == 304


def test_an_old_season_stays_readable(world):
    old = world.give_influence(world.ada, "Alpha").season
    assert "Alpha" in planets_by_name()
    under_gate(lambda season: mark_ended(season, Verdict(clan_id=world.red.pk, condition="organiser")))
    create_season(galaxy=line_galaxy(["Gale", "Haven"]), rules=old.rules, timetable=old.timetable, seed=2)
    assert set(planets_by_name()) == {"Gale", "Haven"}
    assert planets_by_name(f"{GALAXY}?season={old.pk}")["Alpha"]["clan"] == world.red.pk
    assert kinds(None, f"?season={world.season.pk}") == ["season_created"]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        (GALAXY, 404),
        (TIMELAPSE, 404),
        (OUTLOOK, 401),
        (f"{GALAXY}?season=-1", 400),
        (f"{EVENTS}?after=NaN", 400),
        (f"{EVENTS}?planet={10**30}", 400),
        (f"{EVENTS}?clan=%00", 400),
        (f"{EVENTS}?season=7", 404),
    ],
)
def test_bad_requests_name_their_cause(db, path, status):
    response = api_client().get(path)
    assert response.status_code == status
    assert response.json()["detail"]


def test_the_outlook_is_the_players_own(world):
    alpha = world.give_influence(world.ada, "Alpha", 120)
    world.treaty(world.red, world.blue, "ceasefire")
    mine, theirs = (api_client(player).get(OUTLOOK).json() for player in (world.ada, world.cy))
    assert (mine["reach"], mine["reaches_all"]) == ([world.planet("Bravo").pk], False)
    assert mine["partners"] == [world.blue.pk]
    assert mine["influence"] == [{"planet": alpha.pk, "points": 120, "shadow": 0}]
    assert (theirs["reaches_all"], theirs["influence"]) == (True, [])


def test_the_timelapse_keeps_each_turns_last_change(world):
    alpha = world.give_influence(world.ada, "Alpha", 100)
    world.give_influence(world.cy, "Alpha", 200)
    Season.objects.update(turn=4)
    world.give_influence(world.ada, "Alpha", 200)
    assert api_client().get(TIMELAPSE).json()["frames"] == [
        {"turn": 0, "changes": [{"planet": alpha.pk, "clan": world.blue.pk}]},
        {"turn": 4, "changes": [{"planet": alpha.pk, "clan": world.red.pk}]},
    ]


def test_a_long_timelapse_merges_turns(world):
    season, alpha, last = world.season, world.planet("Alpha"), 2 * MOST_FRAMES + 1
    Season.objects.update(turn=last)
    ControlChange.objects.bulk_create(
        ControlChange(season=season, planet=alpha, turn=turn + 1, clan=world.red) for turn in range(last)
    )
    frames = api_client().get(TIMELAPSE).json()["frames"]
    assert len(frames) <= MOST_FRAMES
    assert frames[-1]["turn"] == last


def test_events_come_oldest_first_with_text_and_tags(world):
    seen = api_client().get(EVENTS).json()["results"][-1]["id"]
    alpha = world.give_influence(world.ada, "Alpha")
    world.give_influence(world.cy, "Echo")
    first, second = api_client().get(f"{EVENTS}?after={seen}").json()["results"]
    assert (first["text"], second["text"]) == ("Red claimed Alpha.", "Blue claimed Echo.")
    assert {"kind": "planet", "id": alpha.pk} in first["tags"]
    assert kinds(None, f"?planet={alpha.pk}&clan={world.red.pk}") == ["planet_claimed"]
    assert kinds(None, f"?planet={alpha.pk}&clan={world.blue.pk}") == []


def test_a_clans_events_reach_only_its_members(world):
    plot_in_secret(world)
    for query in ("", f"?planet={world.planet('Delta').pk}", f"?player={world.ada.pk}"):
        assert "attack_scheduled" in kinds(world.bob, query)
        assert "attack_scheduled" not in kinds(world.cy, query) + kinds(world.merc, query) + kinds(None, query)


@pytest.mark.parametrize("path", [GALAXY, TIMELAPSE, OUTLOOK, EVENTS])
def test_query_counts_do_not_grow(make_world, path):
    names = [f"Planet {number}" for number in range(12)]
    world = make_world(galaxy=line_galaxy(names))
    counts = []
    for batch in (names[:1], names[1:11]):
        for number, name in enumerate(batch):
            world.give_influence((world.ada, world.bob, world.cy, world.di)[number % 4], name)
            world.place("mine", name)
        client = api_client(world.ada)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
