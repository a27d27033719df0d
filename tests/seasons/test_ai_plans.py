"""What AI clans plan for a battle, and for ascension."""

from battles.selectors.defences import past_defences
from campaign.models import Fleet, GarrisonPlan, Structure
from campaign.services.ships import send_ships
from core.actions.jobs import run_due_jobs
from seasons.ai.battle_plans import attack_plan, plan_garrisons
from seasons.ai.fleets import command_fleets
from seasons.ai.spending import spend_credits
from seasons.ai.temperaments import conduct
from tests.battles.support import invade
from tests.seasons.support import council_of, hand_to_ai


def test_it_attacks_away_from_the_towers_and_a_raider_names_its_prey(world, monkeypatch):
    always = conduct().model_copy(update={"plundering": 1})
    monkeypatch.setattr("seasons.ai.battle_plans.conduct", lambda: always)
    hand_to_ai(world, world.red, "corsair")
    world.give_influence(world.ada, "Alpha")
    world.place("tower_mortar", "Bravo", site=3)
    command_fleets(council_of(world, world.red, bombing=0, scheming=0))
    plan = Fleet.objects.get().plan
    assert (plan["lane"], plan["targets"]) == (2, ["mine", "ship_factory"])


def test_it_favours_the_lines_that_beat_the_last_defence(make_world):
    world = make_world(rules={"battle_rules": "brisk"})
    alpha = world.give_influence(world.cy, "Alpha", 2000)
    invade(world, world.ada)
    run_due_jobs()
    hand_to_ai(world, world.red, "warden")
    [(most_used, _percent), *_] = past_defences(alpha)[0].lines
    lines = attack_plan(council_of(world, world.red), alpha).lines
    assert lines and all(most_used in world.rules.battle.units[f"{line}1"].counters for line in lines)


def test_a_threatened_garrison_gets_a_plan_under_its_towers(world):
    hand_to_ai(world, world.red, "warden")
    for name in ("Alpha", "Bravo"):
        world.give_influence(world.ada, name)
    world.place("tower_mortar", "Alpha", site=2)
    send_ships(player=world.cy, planet=world.planet("Alpha"), ships=1)
    plan_garrisons(council_of(world, world.red))
    assert GarrisonPlan.objects.values_list("planet__name", "plan__lane").get() == ("Alpha", 2)


def test_a_clan_that_aspires_makes_for_the_artefact_and_clears_a_site_for_a_lab(make_world):
    world = make_world(rules={"building": {"max_labs": 3}})
    hand_to_ai(world, world.red, "scholar")
    world.give_influence(world.ada, "Cobalt")
    assert council_of(world, world.red).quest == set()
    assert council_of(world, world.red, calling=0).quest == {world.planet(it).pk for it in ("Delta", "Echo", "Foxtrot")}

    for type_key in ("mine", "jump_gate", "tech_a2", "tech_b2", "tower_mortar"):
        world.place(type_key, "Cobalt")
    spend_credits(council_of(world, world.red, calling=0))
    kinds = list(Structure.objects.filter(planet__name="Cobalt").values_list("kind", flat=True))
    assert (kinds.count("technology"), kinds.count("tower")) == (3, 0)
