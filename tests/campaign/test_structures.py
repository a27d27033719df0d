import pytest

from campaign.selectors.modifiers import deity_experience
from campaign.selectors.structures import defence_by_planet
from campaign.selectors.technology import Technologies
from campaign.selectors.wallets import treasury_credits
from campaign.services.captures import capture_structure
from campaign.services.structures import (
    add_tower_experience,
    build_structure,
    clear_site,
    destroy_structure,
    repair_structure,
    upgrade_structure,
)
from clans.models import Player
from tests.campaign.helpers import assert_audit_is_clean, play_turn, refused, set_battle, skip_to_turn
from tests.support.world import fresh, make_clan, make_player, under_gate


@pytest.fixture
def home(world):
    """Alpha, which is Bob's. He is no officer; Ada is."""
    world.give(world.bob, credits=9000)
    return world.give_influence(world.bob, "Alpha")


def credits(world, player):
    return world.wallet(player).credits


def income(world, player):
    before = credits(world, player)
    play_turn()
    return credits(world, player) - before


def capture(structure, captor, *, upgrades=False):
    under_gate(
        lambda season: capture_structure(season, fresh(structure), captor, health_percent=50, upgrades_allowed=upgrades)
    )


def test_a_mine_costs_and_pays_by_its_level(world, home):
    mine = build_structure(player=world.bob, planet=home, type_key="mine")
    assert (credits(world, world.bob), income(world, world.bob)) == (9700, 15)
    for price, pays in ((500, 35), (900, 65)):
        before = credits(world, world.bob)
        upgrade_structure(player=world.bob, structure=mine)
        assert (before - credits(world, world.bob), income(world, world.bob)) == (price, pays)
    with refused("top_level"):
        upgrade_structure(player=world.bob, structure=mine)
    home.structures.filter(kind="wormhole").update(health_percent=0)
    assert income(world, world.bob) == 0
    assert_audit_is_clean()


def test_the_owner_builds_and_so_do_officers_from_the_treasury(world, home):
    mate = make_player("eve", world.red)
    for player, code in ((world.cy, "not_your_planet"), (world.merc, "not_your_planet"), (mate, "not_an_officer")):
        with refused(code):
            build_structure(player=player, planet=home, type_key="mine")
    with refused("not_an_officer"):
        build_structure(player=world.bob, planet=home, type_key="mine", from_treasury=True)
    with refused("not_enough_credits"):
        build_structure(player=world.ada, planet=home, type_key="mine")
    world.give(world.red, credits=900)
    mine = build_structure(player=world.ada, planet=home, type_key="mine")
    assert (treasury_credits(world.season, world.red.pk), credits(world, world.ada)) == (600, 1000)
    assert mine.holder_id == world.bob.pk
    Player.objects.filter(pk=world.ada.pk).update(clan=None, role="")
    with refused("not_your_planet"):
        upgrade_structure(player=world.ada, structure=mine)


def test_a_planets_limits(world, home):
    def build(type_key, site=None):
        return build_structure(player=world.bob, planet=home, type_key=type_key, site=site)

    for code, type_key, site in [
        ("unknown_type", "castle", None),
        ("not_buildable", "artefact", None),
        ("not_buildable", "wormhole", None),
        ("site_taken", "mine", 0),
        ("no_such_site", "mine", 6),
    ]:
        with refused(code):
            build(type_key, site)
    for type_key in ("mine", "tower_railgun", "tower_railgun", "tech_b2"):
        build(type_key)
    for type_key in ("mine", "tower_mortar", "tech_c2"):
        with refused("already_built"):
            build(type_key)
    build("fleet_command")
    with refused("no_free_site"):
        build("ship_factory")
    assert build("defences").site is None
    assert defence_by_planet(world.season) == {home.pk: 3}
    assert_audit_is_clean()


def test_a_ruin_drops_a_level_does_nothing_and_is_repaired_by_whoever_pays(world, home):
    mine = world.place("mine", "Alpha", level=3)
    under_gate(lambda season: destroy_structure(season, mine))
    assert (fresh(mine).level, income(world, world.bob)) == (2, 0)
    with refused("ruin"):
        upgrade_structure(player=world.bob, structure=mine)
    with refused("not_your_structure"):
        repair_structure(player=world.cy, structure=mine)
    repair_structure(player=world.ada, structure=mine)
    assert (credits(world, world.ada), credits(world, world.bob), income(world, world.bob)) == (750, 10000, 35)
    with refused("not_damaged"):
        repair_structure(player=world.ada, structure=mine)


def test_a_damaged_structure_works_and_is_repaired_pro_rata(world, home):
    mine = world.place("mine", "Alpha", health_percent=67)
    assert income(world, world.bob) == 15
    repair_structure(player=world.ada, structure=mine)
    assert credits(world, world.ada) == 1000 - 49


def test_only_the_owner_clears_and_never_the_wormhole(world, home):
    mine = world.place("mine", "Alpha", health_percent=0)
    with refused("not_the_owner"):
        clear_site(player=world.ada, structure=mine)
    with refused("not_clearable"):
        clear_site(player=world.bob, structure=home.structures.get(kind="wormhole"))
    clear_site(player=world.bob, structure=mine)
    assert build_structure(player=world.bob, planet=home, type_key="mine").site == mine.site


def test_no_work_is_done_during_a_battle(world, home):
    mine = world.place("mine", "Alpha", health_percent=50)
    set_battle(home)
    with refused("planet_in_battle"):
        build_structure(player=world.bob, planet=home, type_key="defences")
    for service in (upgrade_structure, repair_structure, clear_site):
        with refused("planet_in_battle"):
            service(player=world.bob, structure=mine)


def test_a_captured_mine_works_for_its_captor_for_ten_turns(world, home):
    mine = world.place("mine", "Alpha")
    capture(mine, world.cy)
    assert (income(world, world.cy), income(world, world.bob)) == (15, 0)
    for service, player, code in [
        (upgrade_structure, world.cy, "captured"),
        (upgrade_structure, world.bob, "not_your_planet"),
        (clear_site, world.bob, "captured"),
    ]:
        with refused(code):
            service(player=player, structure=mine)
    repair_structure(player=world.cy, structure=mine)
    skip_to_turn(8)
    assert (income(world, world.cy), income(world, world.bob)) == (15, 15)
    assert fresh(mine).upgrades_allowed


def test_a_capture_ends_when_it_is_retaken_or_the_planet_changes_clan(world, home):
    mine = world.place("mine", "Alpha")
    capture(mine, world.cy, upgrades=True)
    assert upgrade_structure(player=world.cy, structure=mine).level == 2
    capture(mine, world.ada)
    assert fresh(mine).holder_id == world.bob.pk
    capture(mine, world.cy)
    third = make_player("eve", make_clan("Green"))
    world.give_influence(third, "Alpha", 200)
    assert (fresh(mine).holder_id, fresh(mine).builder_clan) == (third.pk, world.red)


def test_a_third_tier_counts_but_is_useless_without_the_second(world, home):
    world.give_influence(world.cy, "Cobalt")
    world.give_influence(make_player("eve", green := make_clan("Green")), "Echo")
    world.place("tech_b3", "Alpha")
    second = world.place("tech_b2", "Cobalt")
    world.place("tech_c2", "Echo")

    def known(clan):
        technologies = Technologies(world.season)
        beyond = set(technologies.unlocked_units(clan.pk)) - set(world.rules.battle.open_units())
        return technologies.available(clan.pk), beyond

    assert known(world.red) == ({"b3"}, set())
    world.treaty(world.red, world.blue, "research")
    world.treaty(world.blue, green, "research")
    assert known(world.red) == ({"b2", "b3"}, {"b2", "b3"})
    capture(second, fresh(green.members.get()))
    assert (known(world.red)[0], known(green)[1]) == ({"b3"}, {"b2", "c2"})
    under_gate(lambda season: destroy_structure(season, second))
    assert known(green)[1] == {"c2"}


def test_a_towers_experience_also_goes_to_its_deity(world, home):
    tower = world.place("tower_railgun", "Alpha")
    for experience in (30, 12):
        under_gate(lambda season, gained=experience: add_tower_experience(season, tower, gained))
    assert fresh(tower).experience == 42
    assert deity_experience(world.season, world.red.pk) == {world.rules.battle.towers["railgun"].deity: 42}
