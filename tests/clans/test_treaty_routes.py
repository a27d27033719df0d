import pytest

from campaign.services.treaties import offer_treaty
from clans.models import Treaty
from core.ruleset.timetable import Timetable
from seasons.creation import create_season
from seasons.lifecycle import end_season, start_season
from tests.campaign.helpers import count_queries
from tests.clans.support import open_treaties, sign
from tests.support.world import api_client, line_galaxy, make_clan, make_player, page_client

TREATIES = "/api/v1/treaties/"


def test_a_treaty_from_offer_to_notice(world):
    ada, cy = api_client(world.ada), api_client(world.cy)
    made = ada.post(TREATIES, {"clan": world.blue.pk, "kind": "ceasefire"})
    assert made.status_code == 201
    assert made.json().items() >= {"proposer": world.red.pk, "clan": world.blue.pk, "status": "offered"}.items()
    address = f"{TREATIES}{made.json()['id']}/"
    assert ada.post(f"{address}accept/").status_code == 409
    assert api_client(world.di).post(f"{address}accept/").status_code == 403
    assert cy.post(f"{address}accept/").json()["status"] == "active"
    assert api_client(make_player("eve", make_clan("Green"))).delete(address).status_code == 403
    assert api_client().delete(address).status_code == 401
    assert ada.delete(address).json()["status"] == "ending"
    assert len(api_client().get(TREATIES, {"clan": world.red.pk, "status": "ending"}).json()["results"]) == 1
    assert api_client().get(TREATIES, {"kind": "war"}).json() == {"results": [], "next": None}


def test_an_offer_does_not_exist_for_outsiders(world):
    offer = offer_treaty(player=world.ada, clan=world.blue, kind="alliance")
    outsider = make_player("eve", make_clan("Green"))
    eve, address = api_client(outsider), f"{TREATIES}{offer.pk}/"
    assert [r.status_code for r in (eve.get(address), eve.delete(address), eve.post(f"{address}accept/"))] == [404] * 3
    assert eve.get(TREATIES).json()["results"] == api_client().get(TREATIES).json()["results"] == []
    assert page_client(outsider).post(f"/diplomacy/{offer.pk}/end/").status_code == 404
    for page in ("/diplomacy/", f"/clans/{world.blue.pk}/"):
        assert "treaty-mark--alliance treaty-mark--offered" not in page_client(outsider).get(page).text
        assert "treaty-mark--alliance treaty-mark--offered" in page_client(world.di).get(page).text
    assert "an offer" not in page_client(outsider).get(f"/clans/{world.blue.pk}/history/").text
    assert "an offer" in page_client(world.di).get(f"/clans/{world.blue.pk}/history/").text


def test_bad_ids_and_kinds_change_nothing(world):
    ada, page = api_client(world.ada), page_client(world.ada)
    for clan in (-1, 0, 1.5, True, "NaN", 10**30, 99999, [1], "\0"):
        assert ada.post(TREATIES, {"clan": clan, "kind": "war"}).status_code in (400, 404), clan
    for clan in (-1, "NaN", 10**30, 99999):
        answer = page.post("/diplomacy/offer/", {"clan": clan, "kind": "war", "action_page": "/diplomacy/"})
        assert answer.status_code in (400, 404), clan
    for kind in ("", "WAR", None, ["war"], "war\0"):
        assert ada.post(TREATIES, {"clan": world.blue.pk, "kind": kind}).status_code == 400, kind
    assert ada.delete(f"{TREATIES}{10**30}/").status_code == 404
    assert not Treaty.objects.exists()


def test_a_past_seasons_treaty_can_be_read_but_not_touched(world):
    treaty, old = sign(world, "alliance"), world.season
    end_season()
    create_season(galaxy=line_galaxy(), rules=old.rules, timetable=Timetable(every_seconds=60), seed=2)
    start_season()
    ada = api_client(world.ada)
    assert ada.get(TREATIES).json()["results"] == []
    assert [row["id"] for row in ada.get(TREATIES, {"season": old.pk}).json()["results"]] == [treaty.pk]
    assert ada.delete(f"{TREATIES}{treaty.pk}/").json()["code"] == "past_season"
    page = page_client(world.ada).get("/diplomacy/", {"season": old.pk}).text
    assert "alliance, in force" in page
    assert "The season has ended." in page


def test_diplomacy_by_forms(world):
    ada, cy = page_client(world.ada), page_client(world.cy)
    assert ada.post("/diplomacy/offer/", {"clan": world.blue.pk, "kind": "research"}).status_code == 302
    treaty = Treaty.objects.get()
    assert "waiting for your answer" in cy.get("/diplomacy/").text
    assert "Blue has not answered this offer yet." in ada.get("/diplomacy/", {"with": world.blue.pk}).text
    assert "founder and officers can do that" in page_client(world.di).get("/diplomacy/").text
    cy.post(f"/diplomacy/{treaty.pk}/accept/")
    assert open_treaties() == [("research", "active")]
    ada.post(f"/diplomacy/{treaty.pk}/end/")
    assert open_treaties() == [("research", "ending")]


@pytest.mark.parametrize("address", [TREATIES, "/diplomacy/?with={blue}"])
def test_query_counts_do_not_grow(world, address):
    client, address = page_client(world.ada), address.format(blue=world.blue.pk)
    sign(world, "alliance")
    client.get(address)
    few = count_queries(client, address)
    for number in range(10):
        clan = make_clan(f"Clan {number}")
        world.treaty(clan, world.blue, "war")
        offer_treaty(player=make_player(f"p{number}", clan), clan=world.red, kind="research")
    assert count_queries(client, address) == few


def test_a_page_of_the_matrix_has_my_row_first_and_a_column_for_all_that_its_clans_deal_with(world):
    clans = [make_clan(f"Z{number:02}") for number in range(30)]
    world.treaty(clans[-1], world.blue, "war")
    world.treaty(clans[-2], clans[-3], "war")
    context = page_client(world.ada).get("/diplomacy/").context
    assert context["matrix"][0][0] == world.red
    assert context["clans"] == [world.red, world.blue, *clans[:18], clans[-1]]
    assert [len(cells) for _, cells in context["matrix"]] == [21] * 20
