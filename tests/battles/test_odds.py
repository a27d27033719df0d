import pytest

from battles.rules import odds as odds_rules
from battles.services.odds import SIMULATIONS, odds_job
from core.actions.jobs import run_due_jobs
from core.models import Job
from tests.support.world import api_client


def odds(world, player, method="get", **team):
    return getattr(api_client(player), method)(f"/api/v1/planets/{world.planet('Alpha').pk}/odds/", team)


def test_the_interval_is_wilsons():
    assert odds_rules.estimate(50, 100) == pytest.approx((0.5, 0.404, 0.596), abs=0.001)
    assert odds_rules.estimate(0, 100).margin == pytest.approx(0.037, abs=0.001)


def test_odds_are_simulated_once_in_the_background_and_follow_the_planet(world, monkeypatch):
    monkeypatch.setattr(odds_rules, "BATTLES", 20)
    world.give_influence(world.cy, "Alpha")
    unknown = {"status": "unknown", "battles": 0, "chance": None, "margin": None, "low": None, "high": None}
    assert odds(world, None).json() == unknown
    assert odds(world, None, "post").status_code == 401
    assert [odds(world, player, "post").json()["status"] for player in (world.ada, world.bob)] == ["pending"] * 2
    assert (Job.objects.get().kind, odds_job.queue) == ("odds", "background")

    run_due_jobs()
    open_field = odds(world, world.bob).json()
    assert open_field["battles"] == 20
    assert open_field["low"] < open_field["chance"] < open_field["high"]

    for tower in ("tower_railgun", "tower_mortar"):
        world.place(tower, "Alpha", experience=10**6)
    assert odds(world, world.ada, "post").json()["status"] == "pending"
    run_due_jobs()
    assert odds(world, world.ada).json()["chance"] < open_field["chance"]


def test_only_new_simulations_count_against_the_limit(world, settings, monkeypatch):
    settings.RATE_LIMITS_ON = True
    monkeypatch.setattr("core.web.limits.time.time", lambda: 1_900_000_000)
    assert odds(world, world.ada, "post", commanders=5).status_code == 400
    assert odds(world, world.ada, "post").status_code == 200
    for _ in range(SIMULATIONS.most - 1):
        SIMULATIONS.use(world.ada.pk)

    assert odds(world, world.ada, "post").status_code == 200
    refused = odds(world, world.ada, "post", commanders=2)
    assert (refused.status_code, "Retry-After" in refused) == (429, True)
