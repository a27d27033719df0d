import pytest

from campaign.selectors.wallets import treasury_credits
from campaign.services.ships import send_ships
from seasons.lifecycle import pause_season
from seasons.turns import run_turn_now
from tests.campaign.helpers import assert_audit_is_clean
from tests.support.world import api_client, page_client

ROUTE = "/api/v1/ships/charter/"


def charter(player, **terms):
    return api_client(player).post(ROUTE, terms, format="json")


def test_the_price_grows_with_the_clans_planets_and_within_a_turn(world):
    world.give(world.ada, credits=1000, ships=-3)
    world.give_influence(world.bob, "Alpha")
    assert api_client(world.ada).get(ROUTE).json()["price"] == 380
    assert charter(world.ada, price=380).json()["price"] == 760
    assert charter(world.ada, price=380).json()["code"] == "price_changed"
    assert charter(world.ada).json()["refusal"]["code"] == "not_enough_credits"
    assert (world.wallet(world.ada).ships, world.wallet(world.ada).credits) == (2, 2000 - 380 - 760)
    run_turn_now()
    assert api_client(world.ada).get(ROUTE).json()["price"] == 380
    assert_audit_is_clean()


def test_a_ship_needs_room_in_the_hangar_and_the_fleet(world):
    assert charter(world.ada).json()["code"] == "hangar_full"
    world.give(world.ada, ships=3)
    send_ships(player=world.ada, planet=world.planet("Alpha"), ships=6)
    assert charter(world.ada).json()["code"] == "hangar_full"


def test_only_officers_pay_from_the_treasury_and_nobody_without_a_clan_or_in_a_pause(world):
    world.give(world.red, credits=500)
    for player in (world.ada, world.bob, world.merc):
        world.give(player, ships=-2)
    assert charter(world.bob, from_treasury=True).status_code == 403
    assert charter(world.merc).json()["code"] == "no_clan"
    assert charter(world.ada, from_treasury=True).status_code == 200
    assert (treasury_credits(world.season, world.red.pk), world.wallet(world.ada).credits) == (200, 1000)
    pause_season()
    assert charter(world.ada).status_code == 409


def test_the_briefing_suggests_it_and_the_form_buys_at_the_price_shown(world):
    world.give(world.ada, ships=-3)
    client = page_client(world.ada)
    assert "a chartered ship costs 300" in client.get("/briefing/").content.decode()
    assert 'name="price" value="300"' in client.get("/attacks/").content.decode()
    form = {"price": 300, "action_page": "/attacks/"}
    assert [client.post("/ships/charter/", form).status_code for _ in range(2)] == [302, 409]
    assert world.wallet(world.ada).ships == 1


@pytest.mark.parametrize("price", [0, 300])
def test_a_season_can_do_without(make_world, price):
    world = make_world(rules={"ships": {"charter_price": price}})
    world.give(world.ada, ships=-1)
    for page in ("/attacks/", "/rules/"):
        assert ("Charter" in page_client(world.ada).get(page).content.decode()) == bool(price)
    assert charter(world.ada).status_code == (200 if price else 409)
