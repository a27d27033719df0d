import pytest
from playwright.sync_api import expect

from tests.market.trading import faults, trades

pytestmark = pytest.mark.standalone


def type_order(page, side, quantity, price):
    page.get_by_role("radio", name=side).check()
    page.get_by_role("textbox", name="Influence").fill(quantity)
    page.get_by_role("textbox", name="Credits a point").fill(price)


def test_two_players_trade_until_the_planet_changes_hands(new_page, world):
    planet = world.give_influence(world.cy, "Alpha", 120)
    seller, buyer = new_page(world.cy), new_page(world.ada, width=390)
    seller.goto(f"/market/{planet.pk}/")
    buyer.goto("/market/")
    buyer.get_by_role("link", name="Alpha").first.click()

    type_order(seller, "Sell", "100", "12")
    seller.get_by_role("button", name="Sell 100 at 12").click()
    expect(seller.locator("#my-orders")).to_contain_text("100")
    expect(buyer.locator("#order-book")).to_contain_text("100")
    expect(buyer.locator("#depth-chart canvas")).to_be_visible()

    type_order(buyer, "Buy", "70", "12")
    expect(buyer.locator("#order-preview")).to_contain_text("Control would pass to Red.")
    type_order(buyer, "Buy", "20", "15")
    expect(buyer.locator("#order-preview")).to_contain_text("Control would not change.")
    expect(buyer.locator("#order-preview")).to_contain_text("240")
    buyer.get_by_role("button", name="Buy 20 at 15").click()
    expect(seller.locator("#recent-trades")).to_contain_text("ada")
    expect(seller.locator("#control")).to_contain_text("Blue")

    buyer.get_by_role("button", name="Take the planet").click()
    buyer.get_by_role("dialog").get_by_role("button", name="Confirm").click()
    expect(seller.locator("#control")).to_contain_text("Red")
    expect(buyer.locator("#control")).to_contain_text("Red")
    assert trades() == [("ada", "cy", 20, 12), ("ada", "cy", 41, 12)]
    assert not faults()
