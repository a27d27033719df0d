from datetime import timedelta

import pytest

from campaign.models import Research
from campaign.selectors.income import mine_incomes
from campaign.selectors.modifiers import Effects
from campaign.selectors.wallets import treasury_credits
from campaign.services.research import cancel_research, queue_research, research_timer
from campaign.services.structures import build_structure, repair_structure
from core.actions.jobs import run_due_jobs
from core.models import Event
from core.ruleset import standard
from seasons.lifecycle import mark_paused, mark_resumed
from tests.campaign.helpers import assert_audit_is_clean, refused
from tests.support.world import START, fresh, under_gate

FUNDS = 20_000


@pytest.fixture
def lab(world):
    world.give(world.red, credits=FUNDS)
    world.give_influence(world.ada, "Alpha")
    return world


def queue(world, *projects):
    return [queue_research(player=world.ada, project=project) for project in projects]


def wait(time, **duration):
    time.advance(**duration)
    run_due_jobs()


def spent(world):
    return FUNDS - treasury_credits(world.season, world.red.pk)


def mine_income(world):
    return mine_incomes(world.season)[0].credits.value


def test_the_tree_and_its_first_project():
    projects = standard().research.projects
    first = next(iter(projects.values()))
    assert len(projects) >= 15
    assert (first.credits, first.minutes, first.lasts_minutes, first.modifiers[0].factor) == (1000, 1, None, 1.1)


def test_a_project_is_paid_once_and_helps_later_buildings(lab, time):
    queue(lab, "deep_drilling")
    with refused("already_researched"):
        queue(lab, "deep_drilling")
    wait(time, seconds=59)
    assert Effects(lab.season).projects(lab.red.pk) == []
    wait(time, seconds=1)
    research_timer.handler(lab.red.pk)
    lab.place("mine", "Alpha", level=3)
    assert (mine_income(lab), spent(lab), Event.objects.filter(kind="research_finished").count()) == (71, 1000, 1)
    with refused("already_researched"):
        queue(lab, "deep_drilling")
    assert_audit_is_clean()


def test_the_queue_loses_no_time_however_late_the_timer_rings(lab, time):
    runs = queue(lab, "deep_drilling", "prefab_modules", "repair_drones")
    assert [run.status for run in runs] == ["running", "queued", "queued"]
    wait(time, minutes=13)
    assert [fresh(run).status for run in runs] == ["finished", "finished", "running"]
    assert fresh(runs[2]).ends_at == START + timedelta(minutes=16)


def test_prerequisites_and_rights(lab):
    with refused("not_an_officer"):
        queue_research(player=lab.bob, project="deep_drilling")
    with refused("not_enough_credits"):
        queue_research(player=lab.cy, project="deep_drilling")
    with refused("prerequisite"):
        queue(lab, "prefab_modules")
    queue(lab, "deep_drilling")
    mine = lab.place("mine", "Alpha", health_percent=0)
    for project in ("orbital_refineries", "double_shifts"):
        with refused("prerequisite"):
            queue(lab, project)
    repair_structure(player=lab.ada, structure=mine)
    for name in ("Bravo", "Cobalt", "Delta"):
        lab.give_influence(lab.bob, name)
    assert len(queue(lab, "orbital_refineries", "double_shifts")) == 2


def test_cancelling_refunds_half_of_what_runs_and_all_that_needed_it(lab, time):
    first, other, second, third = queue(lab, "field_logistics", "repair_drones", "focused_optics", "war_footing")
    (boarding,) = queue(lab, "boarding_parties")
    assert lab.wallet(lab.ada).ships == 1
    wait(time, minutes=2)
    for player, code in ((lab.cy, "not_found"), (lab.bob, "not_an_officer")):
        with refused(code):
            cancel_research(player=player, research=first)
    cancel_research(player=lab.ada, research=first)
    assert {fresh(run).status for run in (first, second, third, boarding)} == {"cancelled"}
    assert (spent(lab), lab.wallet(lab.ada).ships) == (600 + 800, 3)
    assert fresh(other).ends_at == START + timedelta(minutes=7)
    with refused("research_over"):
        cancel_research(player=lab.ada, research=first)
    assert_audit_is_clean()


def test_a_temporary_project_lapses_and_can_run_again(lab, time):
    lab.place("mine", "Alpha", level=2)
    queue(lab, "deep_drilling", "double_shifts")
    wait(time, minutes=35)
    # 35 * 1.1 * 1.25 is 48.125. Rounding after each factor would give 47.
    assert mine_income(lab) == 48
    time.advance(minutes=1)
    assert mine_income(lab) == 38
    assert queue(lab, "double_shifts")[0].status == "running"


def test_a_pause_stops_the_timers(lab, time):
    (run,) = queue(lab, "repair_drones")
    wait(time, minutes=2)
    under_gate(mark_paused)
    wait(time, hours=5)
    under_gate(mark_resumed)
    wait(time, minutes=2)
    assert fresh(run).status == "running"
    wait(time, minutes=1)
    assert fresh(run).status == "finished"


def test_partners_share_research_and_a_project_of_both_counts_once(lab):
    lab.place("mine", "Alpha", level=3)
    finished = {"season": lab.season, "status": "finished", "officer": lab.ada}
    for project in ("deep_drilling", "orbital_refineries", "prefab_modules"):
        Research.objects.create(clan=lab.blue, project=project, **finished)
    assert mine_income(lab) == 65
    lab.treaty(lab.red, lab.blue, "research")
    Research.objects.create(clan=lab.red, project="deep_drilling", **finished)
    assert mine_income(lab) == (65 + 4) * 11 // 10
    lab.give(lab.ada, credits=500)
    for type_key in ("fleet_command", "defences"):
        build_structure(player=lab.ada, planet=lab.planet("Alpha"), type_key=type_key)
    assert lab.wallet(lab.ada).credits == 1500 - 900 - 600
