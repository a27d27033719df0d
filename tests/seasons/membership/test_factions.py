"""Seasons in which the organiser makes the clans and places the players."""

import pytest

from campaign.models import Fleet, Home
from campaign.services.research import pay_into_treasury
from campaign.services.ships import send_ships
from clans.models import Clan, Player
from clans.services.factions import create_faction
from core.actions.refusals import Refusal
from seasons.audit import audit_site
from seasons.lifecycle import pause_season, start_season
from seasons.membership.placing import deal_clanless_players, dissolve_clan, move_player
from seasons.membership.services import join_clan, kick_member, leave_clan
from tests.battles.support import invade
from tests.support.world import api_client, fresh, make_player, page_client


@pytest.fixture
def factions(make_world):
    return lambda start=True, **clans: make_world(rules={"clans": {"founding": False, **clans}}, start=start)


def refusal(player, clan):
    return api_client(player).post(f"/api/v1/clans/{clan.pk}/join/", {}).json().get("code")


def test_nobody_founds_a_clan_and_none_dissolves(factions):
    world = factions()
    answer = api_client(world.merc).post("/api/v1/clans/", {"name": "Fifth", "tag": "V5"})
    assert (answer.status_code, answer.json()["code"]) == (409, "founding_off")
    for path in ("/", "/clans/"):
        assert "/clans/new/" not in page_client(world.merc).get(path).text
    leave_clan(player=world.ada)
    leave_clan(player=world.bob)
    assert fresh(world.red).dissolved_at is None
    for path in ("/clans/", f"/clans/{world.red.pk}/", f"/api/v1/clans/{world.red.pk}/", "/diplomacy/", "/standings/"):
        assert page_client(world.cy).get(path).status_code == 200
    join_clan(player=world.merc, clan=world.red)
    assert fresh(world.merc).role == "founder" and not audit_site()


def test_a_player_chooses_among_the_factions_that_are_not_ahead(factions):
    world = factions()
    assert refusal(world.merc, world.red) is None
    late = make_player("late")
    assert refusal(late, world.red) == "faction_ahead"
    assert "Red is ahead in numbers" in page_client(late).get(f"/clans/{world.red.pk}/").text
    Clan.objects.filter(pk=world.blue.pk).update(takes_applications=True)
    assert refusal(late, world.red) is None


def test_with_dealt_or_rostered_places_a_player_has_no_choice(factions):
    world = factions(placement="dealt")
    Player.objects.filter(pk=world.ada.pk).update(rating=1900)
    assert (refusal(world.merc, world.red), refusal(world.merc, world.blue)) == ("dealt_elsewhere", None)


def test_only_the_organiser_places_in_a_rostered_season(factions):
    world = factions(placement="roster")
    assert refusal(world.merc, world.red) == "placed_by_organiser"
    move_player(player=world.merc, clan=world.red)
    assert fresh(world.merc).clan == world.red


def test_dealing_evens_out_sizes_and_ratings(factions):
    factions()
    create_faction(name="Green")
    for number in range(19):
        make_player(f"p{number}", rating=1200 + 35 * number)
    referee = make_player("whistle", is_staff=True)
    deal_clanless_players()
    ratings = [[member.rating for member in clan.members.all()] for clan in Clan.objects.all()]
    assert [len(each) for each in ratings] == [8, 8, 8] and fresh(referee).clan is None
    assert (max(map(sum, ratings)) - min(map(sum, ratings))) / 8 < 60


def test_a_move_is_at_once_whatever_the_limits_even_in_a_pause(make_world):
    world = make_world(rules={"clans": {"max_members": 2, "probation_battles": 3}})
    world.give_influence(world.ada, "Alpha")
    send_ships(player=world.ada, planet=world.planet("Bravo"), ships=2)
    kick_member(player=world.cy, member=world.di)
    pause_season()
    for player in (world.ada, world.di):
        move_player(player=player, clan=world.blue)
    assert world.blue.members.count() == 3 and fresh(world.ada).role == "member"
    assert (world.planet("Alpha").owner, fresh(world.bob).role) == (world.bob, "founder")
    assert world.wallet(world.ada).ships == 3 and not Fleet.objects.exists()
    assert fresh(world.ada).barred_in_season is None and not audit_site()
    assert "placed" in page_client(world.ada).get("/inbox/").text
    with pytest.raises(Refusal, match="there already"):
        move_player(player=world.ada, clan=world.blue)


def test_a_dissolved_clans_members_are_free_and_its_planets_neutral_even_in_battle(factions):
    world = factions()
    world.give_influence(world.cy, "Bravo")
    world.give_influence(world.di, "Echo")
    pay_into_treasury(player=world.cy, credits=400)
    invade(world, world.ada, "Bravo", ships=1)
    dissolve_clan(clan=world.blue)
    assert fresh(world.blue).dissolved_at and world.planet("Echo").clan is None
    assert world.wallet(world.cy).credits == 1000
    join_clan(player=world.cy, clan=world.red)
    assert not audit_site()
    assert create_faction(name="blue").pk == world.blue.pk


def test_an_empty_factions_home_waits_for_its_first_member_and_is_given_once(factions):
    world = factions(start=False, rejoin_wait_turns=0)
    green = create_faction(name="Green")
    Home.objects.create(season=world.season, planet=world.planet("Alpha"), clan=green)
    start_season()
    assert world.planet("Alpha").clan is None
    join_clan(player=world.merc, clan=green)
    assert world.planet("Alpha").owner == world.merc
    move_player(player=world.merc, clan=world.red)
    move_player(player=world.bob, clan=green)
    assert world.planet("Alpha").owner == world.bob
    leave_clan(player=world.bob)
    join_clan(player=world.bob, clan=green)
    assert world.planet("Alpha").clan is None and not audit_site()


@pytest.mark.parametrize("lock", [{"takes_applications": True}, {"password": "hashed"}])
def test_the_last_to_leave_cannot_lock_a_faction(factions, lock):
    world = factions()
    Clan.objects.filter(pk=world.red.pk).update(**lock)
    leave_clan(player=world.ada)
    assert refusal(world.merc, world.red) is not None
    leave_clan(player=world.bob)
    assert refusal(world.merc, world.red) is None
