import pytest

from campaign.models import Research, Structure
from clans.models import Player
from market.models import Order, Trade
from market.services.orders import place_order
from seasons.ai.commanders import train_commanders
from seasons.ai.spending import spend_credits
from seasons.ai.temperaments import conduct, temperaments
from seasons.ai.trading import trade
from seasons.audit import audit_site
from tests.seasons.support import council_of, hand_to_ai
from tests.support.world import fresh, make_player


@pytest.fixture(autouse=True)
def red_is_ai(world):
    hand_to_ai(world, world.red, "merchant")
    world.give_influence(world.bob, "Alpha", 1000)


def spend(world, times=1):
    for _ in range(times):
        spend_credits(council_of(world, world.red))


def test_a_mine_comes_first_and_its_owner_pays(world):
    spend(world)
    assert Structure.objects.filter(kind="mine", planet__name="Alpha").exists()
    assert world.wallet(world.bob).credits == 700


def test_with_credits_to_spare_it_builds_every_kind_and_researches(world):
    world.give(world.ada, credits=50_000)
    for name in ("Bravo", "Cobalt"):
        world.give_influence(world.bob, name)
    spend(world, times=16)
    kinds = {type_.kind for type_ in world.rules.structure_types.values() if type_.buildable}
    assert set(Structure.objects.filter(builder_clan=world.red).values_list("kind", flat=True)) == kinds
    assert Structure.objects.get(kind="mine", planet__name="Alpha").level == 3
    assert not Structure.objects.filter(kind__in=["defences", "tower"]).exclude(planet__name="Cobalt").exists()
    assert Research.objects.count() == 1
    assert audit_site() == []


def test_a_ruined_wormhole_is_repaired_before_anything_else(world):
    Structure.objects.filter(planet__name="Alpha").update(health_percent=0)
    spend(world)
    assert Structure.objects.get(planet__name="Alpha").working


def test_it_saves_for_the_best_buy_rather_than_fritter(world):
    world.place("mine", "Alpha", level=2)
    world.give(world.ada, credits=-1000)
    world.give(world.bob, credits=-150)
    spend(world)
    assert world.wallet(world.bob).credits == 850


def test_it_leaves_a_persons_planet_and_credits_alone(world):
    person = make_player("eve", world.red)
    world.give_influence(person, "Bravo")
    spend(world, times=3)
    assert (world.planet("Bravo").structures.count(), world.wallet(person).credits) == (1, 1000)


def test_it_buys_a_planet_that_is_nearly_its_own(world):
    world.give_influence(world.ada, "Bravo", 45)
    trade(council_of(world, world.red, trading=1))
    assert world.planet("Bravo").clan == world.red


def test_it_takes_a_persons_cheap_offer_where_the_race_is_close(world):
    world.give_influence(world.ada, "Bravo", 100)
    bravo = world.give_influence(world.merc, "Bravo", 20)
    place_order(player=world.merc, planet=bravo, side="sell", quantity=20, price=10)
    trade(council_of(world, world.red, trading=1))
    assert Trade.objects.values_list("seller", "quantity", "price").get() == (world.merc.pk, 20, 10)


def test_it_keeps_a_few_orders_open_and_sells_no_planet(world):
    for name in ("Bravo", "Cobalt", "Delta", "Echo"):
        world.give_influence(world.ada, name, 400)
    counts = []
    for _ in range(6):
        trade(council_of(world, world.red, trading=1))
        counts.append(Order.objects.open().count())
    assert max(counts) == conduct().open_orders
    for order in Order.objects.open():
        world.give(world.cy, credits=order.remaining * order.price)
        place_order(player=world.cy, planet=order.planet, side="buy", quantity=order.remaining, price=order.price)
    assert world.red.planets.count() == 5


def test_even_a_clan_that_dislikes_the_market_keeps_one_order_open(world):
    world.give_influence(world.ada, "Bravo", 400)
    for _ in range(2):
        trade(council_of(world, world.red, trading=0))
        assert Order.objects.open().count() == 1


def test_commanders_take_the_doctrine_and_more_perks_as_they_rise(world):
    Player.objects.filter(pk=world.ada.pk).update(xp=10_000)
    train_commanders(council_of(world, world.red))
    assert fresh(world.ada).perks == ["prospector", "quartermaster", "salvager"]
    assert (fresh(world.bob).perks, fresh(world.bob).doctrine_style) == (["quartermaster"], "economy")


def test_temperaments_name_only_what_the_rules_have(world):
    spending = {"research", *(type_.kind for type_ in world.rules.structure_types.values())} - {"artefact"}
    for temperament in temperaments().values():
        assert set(temperament.perks) <= set(world.rules.perks)
        assert temperament.doctrine in world.rules.battle.doctrines
        assert set(temperament.appetite) == spending
