import pytest

from campaign.models import Research, Structure
from clans.models import Player
from seasons.ai.commanders import train_commanders
from seasons.ai.spending import spend_credits
from seasons.ai.temperaments import temperaments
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
    spend_credits(council_of(world, world.red, appetite={"mine": 6, "tower": 0.3, "research": 0, "ships": 1}))
    assert world.wallet(world.bob).credits == 850


def test_it_leaves_a_persons_planet_and_credits_alone(world):
    person = make_player("eve", world.red)
    world.give_influence(person, "Bravo")
    spend(world, times=3)
    assert (world.planet("Bravo").structures.count(), world.wallet(person).credits) == (1, 1000)


def test_with_nothing_left_to_build_it_charters_ships(world):
    world.give(world.ada, credits=5000, ships=-3)
    spend_credits(council_of(world, world.red, appetite={"research": 0, "ships": 1}))
    assert world.wallet(world.ada).ships == 1
    assert world.season.ledger.get(reason="charter", asset="credits").amount == 380


def test_commanders_take_the_doctrine_and_more_perks_as_they_rise(world):
    Player.objects.filter(pk=world.ada.pk).update(xp=10_000)
    train_commanders(council_of(world, world.red))
    assert fresh(world.ada).perks == ["quartermaster", "salvager", "tank_ace"]
    assert (fresh(world.bob).perks, fresh(world.bob).doctrine_style) == (["quartermaster"], "economy")


def test_temperaments_name_only_what_the_rules_have(world):
    spending = {"research", "ships", *(type_.kind for type_ in world.rules.structure_types.values())} - {"artefact"}
    for temperament in temperaments().values():
        assert set(temperament.perks) <= set(world.rules.perks)
        assert temperament.doctrine in world.rules.battle.doctrines
        assert set(temperament.appetite) == spending
