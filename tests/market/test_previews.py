from campaign.models import LedgerEntry
from market.selectors.previews import preview_order, takeover
from tests.market.trading import buy, sell


def test_a_preview_gives_cost_fills_and_control_and_changes_nothing(world):
    planet = world.give_influence(world.cy, "Alpha", 100)
    sell(world.cy, 40, 10)
    sell(world.cy, 20, 12)
    entries = LedgerEntry.objects.count()
    preview = preview_order(player=world.ada, planet=planet, side="buy", quantity=70, price=14)
    assert [(fill.quantity, fill.price) for fill in preview.match.fills] == [(40, 10), (20, 12)]
    assert (preview.match.credits, preview.match.remaining, preview.escrow) == (640, 10, 140)
    assert preview.control_changes
    assert preview.after == (world.red.pk, world.ada.pk)
    assert (LedgerEntry.objects.count(), world.planet("Alpha").clan) == (entries, world.blue)


def test_a_preview_warns_a_seller_who_would_lose_the_planet(world):
    planet = world.give_influence(world.cy, "Alpha", 60)
    terms = {"player": world.cy, "planet": planet, "side": "sell", "price": 8}
    assert not preview_order(quantity=9, **terms).control_changes
    assert preview_order(quantity=10, **terms).after == (None, None)


def test_taking_an_empty_planet_means_passing_its_militia(world):
    assert takeover(world.season, world.ada, world.planet("Alpha")) == (51, 45, 51 * 45)
    assert takeover(world.season, world.ada, world.planet("Foxtrot")).quantity == 501


def test_a_takeover_is_the_least_that_works_when_rivals_and_clan_mates_sell(world):
    world.give(world.ada, credits=10_000)
    world.give_influence(world.bob, "Alpha", 20)
    planet = world.give_influence(world.cy, "Alpha", 200)
    sell(world.bob, 20, 9)
    sell(world.cy, 150, 30)
    offer = takeover(world.season, world.ada, planet)
    assert offer == (20 + 91, 30, 20 * 9 + 91 * 30)
    one_less = preview_order(player=world.ada, planet=planet, side="buy", quantity=offer.quantity - 1, price=45)
    assert not one_less.control_changes
    buy(world.ada, offer.quantity, offer.price)
    assert world.planet("Alpha").clan == world.red


def test_there_is_no_takeover_for_the_controlling_clan_or_a_mercenary(world):
    planet = world.give_influence(world.ada, "Alpha")
    assert takeover(world.season, world.bob, planet) is None
    assert takeover(world.season, world.merc, planet) is None
