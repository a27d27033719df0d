import pytest

from campaign.audit import audit_campaign
from campaign.models import Fleet, Influence, Planet, Treasury, Wallet
from campaign.services.attacks import schedule_attack
from campaign.services.economy import pay_income
from campaign.services.research import pay_into_treasury, queue_research
from campaign.services.shadow import recast_galaxy
from campaign.services.ships import bomb_planet, send_ships
from campaign.services.structures import build_structure
from campaign.services.victory import judge_season
from core.actions.jobs import run_due_jobs
from tests.support.world import under_gate


@pytest.fixture
def busy(world, time):
    alpha = world.give_influence(world.ada, "Alpha", 400)
    build_structure(player=world.ada, planet=alpha, type_key="mine")
    send_ships(player=world.ada, planet=world.planet("Bravo"), ships=2)
    schedule_attack(player=world.bob, planet=world.planet("Bravo"), ships=1, at=world.season.upcoming_turns(3)[2])
    world.give(world.red, credits=5)
    pay_into_treasury(player=world.bob, credits=1000)
    queue_research(player=world.ada, project="deep_drilling")
    time.advance(minutes=1)
    run_due_jobs()
    for step in (recast_galaxy, pay_income, judge_season):
        under_gate(step)
    bomb_planet(player=world.cy, planet=alpha)
    return world


def test_play_leaves_a_clean_audit(busy):
    assert busy.wallet(busy.ada).credits == 1000 - 300 + 16
    assert list(audit_campaign(busy.season)) == []


@pytest.mark.parametrize(
    ("model", "change", "complaint"),
    [
        (Wallet, {"credits": 1}, "credits, but the ledger says"),
        (Wallet, {"ships_set_aside": 2}, "set aside for attacks of"),
        (Treasury, {"credits": 9}, "treasury"),
        (Fleet, {"ships": 7}, "orbit"),
        (Influence, {"points": 3}, "influence, but the ledger says"),
        (Influence, {"clan": None}, "counts for None"),
        (Planet, {"clan": None, "owner": None}, "its influence gives"),
        (Planet, {"artefact": True}, "artefact"),
    ],
)
def test_the_audit_names_what_was_tampered_with(busy, model, change, complaint):
    model.objects.update(**change)
    assert any(complaint in problem for problem in audit_campaign(busy.season))
