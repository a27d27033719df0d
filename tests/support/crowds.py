"""A season with enough battles in a turn for them to be fought in groups."""

from types import SimpleNamespace

import pytest

from battles.services.room import enter_room
from campaign.galaxy import generate_galaxy
from campaign.models import Planet
from campaign.services.ships import send_ships
from core.actions import jobs
from core.ruleset import standard
from tests.support.world import make_clan, make_player

BATTLES = 16


@pytest.fixture
def crowd(make_world):
    """Each of `raiders` has ships at the planet of one of `holders`, and all are in the room."""
    rules = {"autohost": {"battles_per_turn": BATTLES}, "battle": {"turn_limit": 6}}
    world = make_world(rules=rules, galaxy=generate_galaxy(planets=40, seed=3, rules=standard()))
    world.targets = list(Planet.objects.filter(artefact=False, chickens=False).order_by("number")[:BATTLES])
    world.raiders, world.holders = (
        [make_player(f"{name}{number}", make_clan(f"{name} {number}")) for number in range(BATTLES)]
        for name in ("Raider", "Holder")
    )
    for planet, raider, holder in zip(world.targets, world.raiders, world.holders, strict=True):
        world.give_influence(holder, planet.name, 100)
        send_ships(player=raider, planet=planet, ships=2)
        for player in (raider, holder):
            enter_room(player=player, autopilot=True)
    return world


@pytest.fixture
def workers(monkeypatch, django_capture_on_commit_callbacks):
    """Stands in for Celery. `after(work)` collects the tasks that `work` sends, and `run()` runs all there are."""
    sent = []
    monkeypatch.setattr(
        jobs, "current_app", SimpleNamespace(send_task=lambda name, args, **_: sent.append((name, args)))
    )

    def after(work):
        jobs.send_to_workers(True)
        with django_capture_on_commit_callbacks(execute=True):
            work()

    def run():
        while sent:
            name, args = sent.pop(0)
            after(lambda name=name, args=args: (jobs.run_group if name.endswith("group") else jobs.run)(*args))

    return SimpleNamespace(sent=sent, after=after, run=run)
