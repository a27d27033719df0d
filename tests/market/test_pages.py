from django.db import connection
from django.template import Context, Template
from django.test import RequestFactory
from django.test.utils import CaptureQueriesContext

from campaign.models import Planet
from market.models import Order
from seasons.creation import create_season
from tests.market.trading import buy, end_season, sell, state
from tests.support.world import NAMES, line_galaxy, make_player, page_client


def test_the_overview_searches_pages_and_puts_open_books_first(make_world):
    world = make_world(galaxy=line_galaxy([f"World {number:02}" for number in range(30)]))
    buy(world.ada, 7, 12, at="World 29")
    world.give_influence(world.ada, "World 03", 5)
    client = page_client(world.ada)

    def names(**query):
        return [quote.planet.name for quote in client.get("/market/", query).context["quotes"]]

    assert names()[:2] == ["World 29", "World 00"]
    assert len(names(page=2)) == 5
    assert names(q="ld 07") == ["World 07"]
    assert names(mine="on") == ["World 03"]
    assert names(q="%") == []
    assert len(names(q="\0", page="NaN")) == 25
    assert "7 wanted" in client.get("/market/").text


def test_an_order_is_previewed_confirmed_and_cancelled_without_javascript(world):
    planet = world.give_influence(world.cy, "Alpha")
    sell(world.cy, 60, 10)
    world.give(world.ada, credits=20_000)
    client, page = page_client(world.ada), f"/market/{planet.pk}/"
    preview = client.get(page, {"side": "buy", "quantity": " 1,000 ", "price": "12"})
    assert "Control would pass to Red." in preview.text
    assert 'name="quantity" value="1000"' in preview.text
    assert Order.objects.count() == 1

    form = {"side": "buy", "quantity": "1000", "price": "12", "action_token": "t", "action_page": f"{page}?quantity=1"}
    done = client.post(f"{page}place/", form, follow=True)
    assert done.redirect_chain == [(page, 302)]
    assert "You bought 60 influence on Alpha. Your bid for 940 at 12 is open." in done.text
    client.post(f"{page}place/", form)
    bid = Order.objects.get(side="buy")
    client.post(f"/market/orders/{bid.pk}/cancel/", {"action_page": page})
    assert state(bid) == ("cancelled", 940)


def test_a_refused_order_says_why_and_keeps_what_was_typed(world):
    client, page = page_client(world.ada), f"/market/{world.planet('Alpha').pk}/"
    refused = client.get(page, {"side": "buy", "quantity": "13", "price": "7"}).text
    assert "choose a price from 8 to 45" in refused
    assert 'value="13"' in refused
    assert "order-confirmation" not in refused
    assert "is not a whole number" in client.get(page, {"side": "buy", "quantity": "1.5", "price": "9"}).text


def test_the_panel_offers_the_takeover_or_says_why_not(world):
    def panel(player):
        request = RequestFactory().get("/")
        request.user = player
        context = Context({"request": request, "season": world.season, "planet": world.planet("Alpha")})
        return Template("{% load market_panels %}{% order_book planet %}").render(context)

    assert "That costs 2,295 credits; you have 1,000." in panel(world.ada)
    world.give(world.ada, credits=2000)
    assert "Take the planet" in panel(world.ada)
    assert "disabled" not in panel(world.ada)
    assert "Take the planet" not in panel(world.merc)
    Planet.objects.update(battle_id=1)
    assert "A battle is running on Alpha." in panel(world.ada)


def test_markup_in_a_planets_name_stays_text(make_world):
    name = "<img src=x>"
    world = make_world(galaxy=line_galaxy([name, "Other"]))
    buy(world.ada, 1, 45, at=name)
    pages = ["/market/", "/market/orders/", "/market/trades/", f"/market/{world.planet(name).pk}/"]
    for page in pages:
        text = page_client(world.ada).get(page).text
        assert name not in text
        assert "&lt;img src=x&gt;" in text


def test_the_market_is_closed_without_a_season(db):
    client = page_client(make_player("early"))
    for page in ("/market/", "/market/orders/", "/market/trades/"):
        assert "The market is closed" in client.get(page, follow=True).text


def test_an_old_season_stays_browsable(world):
    planet, season = world.planet("Alpha"), world.season
    buy(world.ada, 2, 45)
    end_season()
    create_season(galaxy=line_galaxy(), rules=world.rules, timetable=season.timetable, seed=2)
    client = page_client(world.ada)
    assert len(client.get("/market/trades/", {"season": season.pk}).context["page_obj"]) == 1
    assert len(client.get("/market/trades/").context["page_obj"]) == 0
    assert "That belongs to a past season." in page_client().get(f"/market/{planet.pk}/", follow=True).text


def test_query_counts_do_not_grow_with_the_market(world):
    planet, client = world.planet("Alpha"), page_client(world.ada)
    world.give(world.ada, credits=100_000)
    addresses = [
        *("/market/", "/market/orders/", "/market/trades/", f"/market/{planet.pk}/?side=buy&quantity=99&price=45"),
        *("/api/v1/orders/", "/api/v1/trades/", f"/api/v1/planets/{planet.pk}/book/"),
        f"/api/v1/planets/{planet.pk}/takeover/",
    ]

    def counts_after(rounds):
        for number in rounds:
            seller = make_player(f"seller{number}")
            for name in {"Alpha", NAMES[number]}:
                world.give_influence(seller, name, 9)
                sell(seller, 9, 20 + number, at=name)
                buy(world.ada, 1, 30, at=name)
                buy(world.ada, 1, 10 + number, at=name)
        client.get("/market/")
        counts = []
        for address in addresses:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(address).status_code == 200
            counts.append(len(queries))
        return counts

    assert counts_after([0]) == counts_after(range(1, 6))
