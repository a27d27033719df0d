import pytest

from campaign.services.treaties import offer_treaty
from clans.models import Treaty
from core.actions.jobs import run_due_jobs
from seasons.ai.diplomacy import take_initiative
from seasons.lifecycle import pause_season, resume_season
from seasons.models import Strategist
from tests.seasons.support import council_of, hand_to_ai
from tests.support.world import fresh, make_clan, make_player


@pytest.fixture(autouse=True)
def three_clans(world):
    hand_to_ai(world, world.red, "warden")
    Strategist.objects.update(next_turn=1)
    world.green = make_clan("Green")
    world.eve = make_player("eve", world.green)
    world.give_influence(world.ada, "Alpha")
    for name in ("Bravo", "Cobalt"):
        world.give_influence(world.cy, name)


def answer(player, world, kind):
    offer = offer_treaty(player=player, clan=world.red, kind=kind)
    run_due_jobs()
    return fresh(offer).outcome or fresh(offer).status


def run_away(world):
    for name in ("Delta", "Echo"):
        world.give_influence(world.cy, name)


def test_a_persons_offer_is_answered_without_waiting_for_a_turn(world):
    assert answer(world.cy, world, "ceasefire") == "active"
    assert answer(world.cy, world, "research") == "declined"
    assert world.season.turn == 0


def test_it_keeps_somebody_to_fight(world):
    assert answer(world.cy, world, "ceasefire") == "active"
    assert answer(world.eve, world, "ceasefire") == "declined"


def test_an_offer_made_just_before_a_pause_is_answered_after_it(world):
    offer = offer_treaty(player=world.cy, clan=world.red, kind="alliance")
    pause_season()
    run_due_jobs()
    resume_season()
    run_due_jobs()
    assert fresh(offer).status == "active"


def test_it_makes_peace_but_not_with_a_runaway_leader(world):
    world.treaty(world.red, world.green, "war")
    world.treaty(world.red, world.blue, "war")
    run_away(world)
    assert answer(world.eve, world, "peace") == "peace"
    assert answer(world.cy, world, "peace") == "declined"


def test_it_turns_on_a_partner_that_runs_away(world):
    alliance = world.treaty(world.red, world.blue, "alliance")
    take_initiative(council_of(world, world.red, talking=0, warring=0))
    assert Treaty.objects.count() == 1
    run_away(world)
    take_initiative(council_of(world, world.red, talking=0, warring=0))
    assert fresh(alliance).status == "ending"
    assert Treaty.objects.get(kind="war").clan_ids == (world.red.pk, world.blue.pk)


def test_it_makes_offers_of_its_own(world):
    take_initiative(council_of(world, world.red, talking=1, warring=0))
    offer = Treaty.objects.get()
    assert (offer.clan_ids, offer.status) == ((world.red.pk, world.blue.pk), "offered")
