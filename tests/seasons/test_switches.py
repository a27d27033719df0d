"""What the rules do in a season that has parts of the game switched off."""

import pytest

from battles.services.practice import start_practice
from briefing.guide.services import play_now
from campaign.galaxy import generate_galaxy, read_galaxy
from campaign.models import Research, Structure, Victory
from campaign.selectors.links import link_strengths
from campaign.services.research import queue_research
from campaign.services.ships import bomb_planet
from campaign.services.structures import build_structure, upgrade_structure
from campaign.services.treaties import offer_treaty
from clans.models import SiteSettings
from clans.services.commanders import customise_commander
from core.actions.refusals import Refusal, refusal_of
from core.ruleset import merged
from core.ruleset.switches import SWITCHES
from market.services.orders import place_order
from seasons.membership.services import join_clan
from seasons.turns import run_turn_now
from tests.battles.support import finish, invade, problems
from tests.support.world import api_client, page_client


def off(*switches):
    return {switch: {"enabled": False} for switch in switches}


DEEDS = {
    "market": [lambda w: place_order(player=w.ada, planet=w.planet("Alpha"), side="buy", quantity=1, price=20)],
    "research": [
        lambda w: queue_research(player=w.ada, project="field_logistics"),
        lambda w: offer_treaty(player=w.ada, clan=w.blue, kind="research"),
    ],
    "structures": [
        lambda w: build_structure(player=w.ada, planet=w.planet("Alpha"), type_key="mine"),
        lambda w: upgrade_structure(player=w.ada, structure=w.planet("Alpha").structures.get(kind="wormhole")),
        lambda w: bomb_planet(player=w.ada, planet=w.planet("Bravo")),
    ],
    "treaties": [lambda w: offer_treaty(player=w.ada, clan=w.blue, kind="ceasefire")],
    "chickens": [lambda w: start_practice(player=w.ada, level="chickens")],
}


@pytest.mark.parametrize("switch", SWITCHES)
def test_a_switch_refuses_its_own_deeds_and_no_others(make_world, switch):
    world = make_world(rules=off(switch))
    world.give_influence(world.ada, "Alpha")
    world.give(world.ada, credits=9000)
    world.give(world.red, credits=9000)
    refused = [(name, refusal_of(deed, world)) for name, deeds in DEEDS.items() for deed in deeds]
    also = [("research", "treaties_off")] * (switch == "treaties")
    assert [(name, why.code) for name, why in refused if why] == also + [(switch, f"{switch}_off")] * len(DEEDS[switch])


def test_without_structures_planets_pay_links_hold_and_every_unit_is_open(make_world):
    world = make_world(rules=off("structures"))
    world.give_influence(world.ada, "Alpha", 60)
    battle = invade(world, world.ada, "Bravo")
    assert world.wallet(world.ada).credits == 1000 + 15
    assert not battle.setup.structures
    assert {commander.units for commander in battle.setup.commanders} == {tuple(sorted(world.rules.battle.units))}
    finish(battle)
    assert {strength for _a, _b, strength in link_strengths(world.season)} == {0.25}
    assert not problems(world)


def test_without_structures_the_artefact_worlds_alone_give_ascension(make_world):
    world = make_world(rules=off("structures") | {"victory": {"ascension": {"turns": 1}}})
    world.give_influence(world.ada, "Foxtrot", 501)
    for _ in range(2):
        run_turn_now()
    assert Victory.objects.values_list("clan", "condition").get() == (world.red.pk, "ascension")


def test_without_structures_only_research_and_perks_that_still_do_something_are_offered(make_world):
    world = make_world(rules=off("structures"))
    world.give(world.red, credits=50_000)
    world.give(world.ada, ships=9)
    for project in ("field_logistics", "composite_armour", "assembly_lines", "carrier_decks"):
        queue_research(player=world.ada, project=project)
    assert Research.objects.count() == 4
    assert refusal_of(queue_research, player=world.ada, project="deep_drilling").code == "unknown_project"
    with pytest.raises(Refusal, match="no perk"):
        customise_commander(player=world.ada, perks=["prospector"])


def test_a_galaxy_is_dealt_and_keeps_nothing_that_is_off():
    rules = merged(off("structures", "chickens"))
    table = b"name,structures\nA,mine\nB,\nC,\nD,\nE,\nF,\n"
    for galaxy in (generate_galaxy(planets=40, seed=1, rules=rules), read_galaxy(table, seed=1, rules=rules)):
        assert {part.type for planet in galaxy.planets for part in planet.structures} == {"wormhole", "artefact"}
        assert not any(planet.chickens for planet in galaxy.planets)


def test_without_structures_a_guest_starts_with_a_bare_planet(make_world):
    world = make_world(rules=off("structures"))
    SiteSettings.objects.create(guests_allowed=True)
    guest = play_now(address="test")
    assert list(Structure.objects.filter(planet__owner=guest).values_list("kind", flat=True)) == ["wormhole"]
    assert not problems(world)


def test_without_a_market_a_mercenary_gives_up_their_influence_for_nothing(make_world):
    world = make_world(rules=off("market"))
    world.give_influence(world.merc, "Alpha", 40)
    assert "is lost" in page_client(world.merc).get(f"/clans/{world.red.pk}/").text
    join_clan(player=world.merc, clan=world.red)
    assert (world.influence(world.merc, "Alpha").points, world.wallet(world.merc).credits) == (0, 1000)
    assert not problems(world)


def test_the_api_says_what_is_off(make_world):
    make_world(rules=off("market"))
    rules = api_client().get("/api/v1/ruleset/").json()
    assert rules["switches"] == {switch: switch != "market" for switch in SWITCHES}
    assert all("price" in type_ for type_ in rules["structures"].values())
