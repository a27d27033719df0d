"""A form that was drawn before the world moved on does what it showed, or nothing."""

import pytest
from django.urls import reverse

from campaign.models import Fleet, LedgerEntry, Research, Structure
from campaign.selectors.wallets import treasury_credits
from campaign.services.research import cancel_research, queue_research
from campaign.services.ships import send_ships
from campaign.services.structures import upgrade_structure
from campaign.services.treaties import accept_treaty, end_treaty, offer_treaty
from clans.models import Player, Treaty
from market.models import Order
from market.services.orders import cancel_order, place_order
from seasons.membership.services import leave_clan
from tests.pages.forms import Visitor
from tests.support.world import api_client, fresh, make_clan, make_player


def planet_page(world, player, name="Alpha"):
    return Visitor(player).open(reverse("planet", args=[world.planet(name).pk]))


def assert_refused(page, form, words="Things have changed", /, **values):
    before = LedgerEntry.objects.count()
    answer = page.submit(form, **values)
    assert (answer.status, LedgerEntry.objects.count()) == (409, before)
    assert words in answer.words
    return answer


@pytest.fixture
def defences(world):
    world.give_influence(world.ada, "Alpha")
    world.give(world.ada, credits=10_000)
    return world.place("defences", "Alpha")


def test_an_upgrade_costs_what_its_button_said(world, defences):
    page = planet_page(world, world.ada)
    upgrade_structure(player=world.ada, structure=defences)
    answer = assert_refused(page, f"upgrade-{defences.pk}", "from 1,400 to 3,000 credits")
    answer.submit(f"upgrade-{defences.pk}")
    assert (fresh(defences).level, world.wallet(world.ada).credits) == (3, 11_000 - 1400 - 3000)


def test_a_repair_and_a_building_cost_what_their_buttons_said(world, defences):
    mine = world.place("mine", "Alpha", health_percent=50)
    page = planet_page(world, world.ada)
    Structure.objects.filter(pk=mine.pk).update(health_percent=0)
    assert_refused(page, f"repair-{mine.pk}", "from 75 to 150 credits")
    assert_refused(page, f"clear-{mine.pk}")
    assert_refused(page, "build", "from 900 to 1,000", type="fleet_command", **{"price-fleet_command": 900})
    built = page.submit("build", type="fleet_command")
    assert built.redirects[0].endswith(f"#structure-{Structure.objects.get(type='fleet_command').pk}")


def test_a_new_owner_does_not_move_the_bill_to_the_treasury(world, defences):
    world.give(world.red, credits=5000)
    page = planet_page(world, world.ada)
    world.give_influence(world.bob, "Alpha", 500)
    assert page.submit(f"upgrade-{defences.pk}").status == 403
    assert treasury_credits(world.season, world.red.pk) == 5000
    planet_page(world, world.ada).submit(f"upgrade-{defences.pk}")
    assert treasury_credits(world.season, world.red.pk) == 3600


@pytest.mark.parametrize(("route", "price"), [("upgrade", 500), ("repair", 75)])
def test_the_api_takes_a_price(world, defences, route, price):
    mine = world.place("mine", "Alpha", health_percent=50)
    client, address = api_client(world.ada), f"/api/v1/structures/{mine.pk}/{route}/"
    refused = client.post(address, {"price": price - 1})
    assert (refused.status_code, refused.json()["code"]) == (409, "price_changed")
    assert client.post(address, {"price": "cheap"}).status_code == 400
    assert client.post(address, {"price": price}).status_code == 200
    assert world.wallet(world.ada).credits == 11_000 - price


def test_engaging_and_bombing_spend_the_ships_that_were_shown(world):
    world.give_influence(world.cy, "Alpha")
    world.give(world.ada, ships=5)
    send_ships(player=world.cy, planet=world.planet("Bravo"), ships=1)
    engaging, bombing = planet_page(world, world.ada, "Bravo"), planet_page(world, world.ada)
    send_ships(player=world.di, planet=world.planet("Bravo"), ships=2)
    world.place("defences", "Alpha", level=3)
    assert_refused(engaging, f"engage-{world.blue.pk}", "from 1 to 3").submit(f"engage-{world.blue.pk}")
    assert not Fleet.objects.exists()
    world.give(world.ada, ships=3)
    assert_refused(bombing, "bomb-planet", "from 3 to 6")


def test_cancelling_research_loses_what_the_question_said(world):
    world.give(world.red, credits=100_000)
    roots = [key for key, it in world.rules.research.projects.items() if not (it.requires or it.requires_planets)]
    first = queue_research(player=world.ada, project=roots[0])
    address = reverse("clan-research", args=[world.red.pk])
    page = Visitor(world.ada).open(address).submit("research-tree", project=roots[1])
    second = Research.objects.get(status="queued")
    cancel_research(player=world.ada, research=first)
    form = reverse("cancel-research", args=[second.pk]) + "#research"
    assert_refused(page, form).submit(form)
    assert fresh(second).status == "cancelled"


def diplomacy(world, player, clan):
    return Visitor(player).open(f"/diplomacy/?with={clan.pk}")


def test_an_offer_never_goes_to_the_clan_that_was_shown_before(world):
    green = make_clan("Green")
    make_player("eve", green)
    page = diplomacy(world, world.ada, world.blue)
    assert 'name="with" form="offer-form"' in page.html
    assert page.submit("offer-form", **{"with": green.pk}).redirects == [f"/diplomacy/?with={green.pk}#offer"]
    answer = page.submit("offer-form", kind="alliance", **{"with": green.pk})
    assert "Nothing was sent" in answer.words and not Treaty.objects.exists()
    answer.submit("offer-form", kind="alliance", **{"with": green.pk})
    assert Treaty.objects.get().recipient == green


def test_withdrawing_an_offer_does_not_give_notice_on_a_treaty(world):
    treaty = offer_treaty(player=world.ada, clan=world.blue, kind="alliance")
    page, form = diplomacy(world, world.ada, world.blue), reverse("treaty-end", args=[treaty.pk])
    accept_treaty(player=world.cy, treaty=treaty)
    answer = assert_refused(page, form)
    assert fresh(treaty).status == "active"
    answer.submit(form)
    assert fresh(treaty).status == "ending"


def test_accepting_a_withdrawn_offer_makes_no_new_one(world):
    treaty = offer_treaty(player=world.cy, clan=world.red, kind="alliance")
    page = diplomacy(world, world.ada, world.blue)
    end_treaty(player=world.cy, treaty=treaty)
    assert_refused(page, "offer-form", kind="alliance")
    assert Treaty.objects.count() == 1


@pytest.fixture
def cheap_offer(world):
    """Blue leads Alpha with 500, and a mercenary sells 300 there at 10. Taking it costs 3,000 + 201 * 45."""
    world.give_influence(world.cy, "Alpha", 500)
    planet = world.give_influence(world.merc, "Alpha", 300)
    return place_order(player=world.merc, planet=planet, side="sell", quantity=300, price=10)


def test_taking_a_planet_needs_only_its_cost(world, cheap_offer):
    world.give(world.ada, credits=12_044 - 1000)
    assert "disabled" in planet_page(world, world.ada).element("takeover")
    world.give(world.ada, credits=1)
    page = planet_page(world, world.ada)
    assert "12,045" in page.element("takeover") and "disabled" not in page.element("takeover")
    page.submit("takeover")
    assert (world.planet("Alpha").clan, world.wallet(world.ada).credits) == (world.red, 0)


def test_a_purchase_costs_what_its_preview_said(world, cheap_offer):
    world.give(world.ada, credits=50_000)
    market = reverse("market-planet", args=[cheap_offer.planet_id])
    page = Visitor(world.ada).open(f"{market}?side=buy&quantity=100&price=45")
    cancel_order(player=world.merc, order=cheap_offer)
    assert_refused(page, "takeover")
    assert_refused(page, "order-confirmation").submit("order-confirmation")
    assert world.wallet(world.ada).credits == 51_000 - 4500


def test_an_order_at_once_never_rests(world, cheap_offer):
    terms = {"planet": cheap_offer.planet_id, "side": "buy", "quantity": 301, "price": 10, "at_once": True}
    client = api_client(world.ada)
    assert client.post("/api/v1/orders/", terms).json()["code"] == "cannot_fill"
    assert client.post("/api/v1/orders/", terms | {"quantity": 101}).json()["code"] == "not_enough_credits"
    assert client.post("/api/v1/orders/", terms | {"quantity": 100, "price": 45}).json()["status"] == "filled"
    assert Order.objects.open().get() == cheap_offer


def test_joining_and_leaving_cost_what_the_page_warned_of(world):
    joining = Visitor(world.merc).open(reverse("clan", args=[world.red.pk]))
    world.give_influence(world.merc, "Alpha")
    assert_refused(joining, "join-form").submit("join-form")
    assert fresh(world.merc).clan == world.red
    leaving = Visitor(world.cy).open(reverse("clan", args=[world.blue.pk]))
    leave_clan(player=world.di)
    assert_refused(leaving, "leave").submit("leave")
    assert fresh(world.blue).dissolved_at


def test_credits_go_into_the_treasury_that_was_shown(world):
    page = Visitor(world.bob).open(reverse("clan", args=[world.red.pk]))
    page.submit("deposit", **{"deposit-credits": 5})
    Player.objects.filter(pk=world.bob.pk).update(clan=world.blue)
    assert_refused(page, "deposit", **{"deposit-credits": 7})
    assert [treasury_credits(world.season, clan.pk) for clan in (world.red, world.blue)] == [5, 0]
