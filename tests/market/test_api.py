from market.models import Order
from seasons.creation import create_season
from tests.market.trading import buy, end_season, sell
from tests.support.world import api_client, line_galaxy

ORDERS = "/api/v1/orders/"


def terms(world, **changes):
    return {"planet": world.planet("Alpha").pk, "side": "buy", "quantity": 10, "price": 20} | changes


def test_an_order_is_placed_read_listed_and_cancelled(world):
    client = api_client(world.ada)
    placed = client.post(ORDERS, terms(world))
    assert placed.status_code == 201
    assert placed.json().items() >= (terms(world) | {"remaining": 10, "status": "open"}).items()
    address = f"{ORDERS}{placed.json()['id']}/"
    assert client.get(ORDERS).json() == {"results": [placed.json()], "next": None}
    assert client.delete(address).status_code == 204
    assert client.get(address).json()["status"] == "cancelled"
    assert client.delete(address).status_code == 409
    assert client.get(ORDERS, {"status": "open"}).json()["results"] == []


def test_orders_are_their_players_own(world):
    address = f"{ORDERS}{buy(world.ada, 1, 10).pk}/"
    mate, visitor = api_client(world.bob), api_client()
    assert [mate.get(address).status_code, mate.delete(address).status_code] == [404, 404]
    assert mate.get(ORDERS).json()["results"] == []
    assert [visitor.get(ORDERS).status_code, visitor.post(ORDERS, terms(world)).status_code] == [401, 401]


def test_junk_is_400_and_a_broken_rule_409(world):
    client = api_client(world.ada)
    for field in ("planet", "quantity", "price", "side"):
        for junk in (-1, 0, 1.5, True, "NaN", 10**30, None, "\0", [], {}):
            answer = client.post(ORDERS, terms(world, **{field: junk}))
            assert (answer.status_code, list(answer.json()["fields"])) == (400, [field])
    for address in (ORDERS, f"{ORDERS}preview/"):
        assert client.post(address, terms(world, planet=10**15)).status_code == 404
        for changes, code in [
            ({"price": 7}, "price_out_of_range"),
            ({"price": 46}, "price_out_of_range"),
            ({"quantity": 51}, "not_enough_credits"),
            ({"side": "sell"}, "not_enough_influence"),
        ]:
            answer = client.post(address, terms(world, **changes))
            assert (answer.status_code, answer.json()["code"]) == (409, code)
    assert client.get("/api/v1/trades/", {"planet": "NaN"}).status_code == 400
    assert not Order.objects.exists()


def test_the_book_has_one_row_a_price_best_first_and_needs_no_login(world):
    planet = world.give_influence(world.cy, "Alpha")
    for player, quantity, price in [(world.ada, 1, 10), (world.bob, 2, 12), (world.ada, 3, 12)]:
        buy(player, quantity, price)
    sell(world.cy, 4, 40)
    sell(world.cy, 5, 30)
    assert api_client().get(f"/api/v1/planets/{planet.pk}/book/").json() == {
        "bids": [{"price": 12, "quantity": 5}, {"price": 10, "quantity": 1}],
        "asks": [{"price": 30, "quantity": 5}, {"price": 40, "quantity": 4}],
    }


def test_trades_show_the_locals_as_null_and_stay_readable_after_the_season(world):
    planet, season = world.planet("Alpha"), world.season
    buy(world.ada, 2, 45)
    buy(world.ada, 3, 45, at="Bravo")
    end_season()
    create_season(galaxy=line_galaxy(), rules=world.rules, timetable=season.timetable, seed=2)
    assert api_client().get("/api/v1/trades/").json()["results"] == []
    [trade] = api_client().get("/api/v1/trades/", {"planet": planet.pk, "season": season.pk}).json()["results"]
    assert trade.items() >= {"buyer": world.ada.pk, "seller": None, "quantity": 2, "price": 45}.items()


def test_the_takeover_previews_as_a_change_of_control(world):
    planet = world.give_influence(world.cy, "Alpha")
    sell(world.cy, 100, 10)
    client, address = api_client(world.ada), f"/api/v1/planets/{planet.pk}/takeover/"
    assert client.get(address).json() == {"quantity": 51, "price": 10, "credits": 510}
    assert api_client(world.cy).get(address).json()["code"] == "already_leading"
    assert client.post(f"{ORDERS}preview/", terms(world, quantity=51, price=10)).json() == {
        "fills": [{"player": world.cy.pk, "quantity": 51, "price": 10}],
        "filled": 51,
        "credits": 510,
        "remaining": 0,
        "escrow": 0,
        "cancels": [],
        "control_changes": True,
        "clan": world.red.pk,
        "owner": world.ada.pk,
    }
    assert Order.objects.count() == 1
