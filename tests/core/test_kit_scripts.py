"""The scripts that every page shares, in Chromium. The test plays the news socket, so as to choose each push."""

import json

import pytest
from playwright.sync_api import expect

from tests.core.kit_site import shop

pytestmark = [pytest.mark.standalone, pytest.mark.urls("tests.core.kit_site")]


@pytest.fixture
def sockets(page):
    shop.update(price=10, sales=[])
    opened = []
    page.route_web_socket("**/ws/tab/", lambda socket: opened.append(socket))
    page.goto("/")
    expect(page.get_by_text("Up to 10")).to_be_visible()
    return opened


def raise_price(page, sockets, price):
    shop["price"] = price
    sockets[-1].send(json.dumps({"refresh": "regions"}))
    expect(page.locator("h1")).to_have_text(f"Price {price}")


def test_news_updates_the_page_and_spares_what_the_player_is_doing(page, sockets):
    page.get_by_text("Terms").click()
    page.get_by_label("Urgent").check()
    page.get_by_label("Note").fill("half a thought")
    page.get_by_label("Quantity").fill("12")

    raise_price(page, sockets, 20)

    expect(page.get_by_text("Up to 20")).to_be_visible()
    expect(page.get_by_text("None.")).to_be_visible()
    expect(page.get_by_label("Urgent")).to_be_checked()
    expect(page.get_by_label("Note")).to_have_value("half a thought")
    expect(page.get_by_label("Quantity")).to_have_value("12")
    expect(page.get_by_label("Quantity")).to_be_focused()

    sockets[-1].close(code=1012, reason="Restarting")
    while len(sockets) < 2:
        page.wait_for_timeout(50)
    raise_price(page, sockets, 30)


def test_a_form_is_sent_only_as_it_was_confirmed(page, sockets):
    buy, confirm = page.get_by_role("button", name="Buy"), page.get_by_role("button", name="Confirm")
    buy.click()
    page.get_by_role("button", name="Cancel").click()

    buy.click()
    raise_price(page, sockets, 20)
    confirm.click()
    expect(page.get_by_text("nothing was sent")).to_be_visible()

    buy.click()
    with page.expect_navigation():
        confirm.click()
    assert shop["sales"] == ["20"]


def test_a_phone_reaches_every_page_without_scripts(new_page):
    shop.update(price=10)
    page = new_page(width=390, java_script_enabled=False, reduced_motion="reduce")
    page.goto("/")
    page.get_by_text("More").click()
    page.get_by_role("link", name="Rules").click()
    expect(page).to_have_url("/rules/")
