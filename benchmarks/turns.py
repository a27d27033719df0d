"""Turns of five battles through the real services, beside the same battles in the bare engine.

    .venv/bin/python -m benchmarks.turns                                            # SQLite
    .venv/bin/python -m tests.support.services .venv/bin/python -m benchmarks.turns # PostgreSQL

It works in a scratch database. Times are this process's CPU time. It also times the planner on a room of 2,000.
"""

import os
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

import django

TURNS = 20
CLANS = 10
MEMBERS = 2
BIG_ROOM = 2000


def main() -> None:
    from django.test.utils import setup_databases, teardown_databases

    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=[])
    try:
        play_turns()
    finally:
        teardown_databases(databases, verbosity=0)
    plan_a_big_room()


def cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def play_turns() -> None:
    from django.db import connection

    from battles.engine import simulate
    from battles.models import Battle
    from battles.services.room import enter_room
    from core.actions import jobs
    from seasons.turns import run_turn_now
    from tests.support.world import World, line_galaxy, make_clan, make_player

    jobs.send_to_workers(False)
    world = World(galaxy=line_galaxy([f"Planet {number}" for number in range(40)]))
    for number in range(CLANS):
        clan = make_clan(f"Clan {number}")
        for member in range(MEMBERS):
            enter_room(player=make_player(f"p{number}-{member}", clan, is_ai=True), autopilot=True)

    seconds, queries, part = {run_turn_now: 0.0, jobs.run_due_jobs: 0.0}, Counter[object](), None

    def count(execute: Callable[..., Any], *query: Any) -> Any:
        queries[part] += 1
        return execute(*query)

    for _ in range(TURNS):
        send_fleets(world)
        with connection.execute_wrapper(count):
            for part in seconds:
                seconds[part] += cpu_seconds(part)
    battles = list(Battle.objects.all())
    bare = cpu_seconds(lambda: [simulate(battle.rules.battle, battle.setup, battle.seed) for battle in battles])
    total = sum(seconds.values())
    print(f"{connection.vendor}: {TURNS} turns, {len(battles)} battles, {TURNS / total:.1f} turns a second")
    print(f"a turn: {seconds[run_turn_now] / TURNS * 1000:.0f} ms, {queries[run_turn_now] / TURNS:.0f} queries")
    each = seconds[jobs.run_due_jobs] / len(battles) * 1000, queries[jobs.run_due_jobs] / len(battles)
    print(f"a battle and its result: {each[0]:.0f} ms, {each[1]:.0f} queries")
    print(f"the bare engine: {bare / len(battles) * 1000:.0f} ms a battle, {bare / total:.2f} of the whole")


def send_fleets(world: Any) -> None:
    """Each clan's founder sends a ship to a hostile planet in reach, so that every turn has its battles."""
    from campaign.selectors.ships import ShipChecks
    from campaign.services.ships import send_ships
    from clans.models import Player

    for player in Player.objects.filter(is_ai=True, role=Player.Role.FOUNDER).order_by("pk"):
        reach = ShipChecks(world.season, player).reach
        targets = [planet for planet in world.season.planets.exclude(clan=player.clan_id) if planet.pk in reach]
        world.give(player, ships=1)
        send_ships(player=player, planet=targets[player.pk % len(targets)], ships=1)


def plan_a_big_room() -> None:
    from battles.rules.autohost import plan_battles
    from battles.rules.autohost_input import AutohostInput, Target
    from battles.rules.balancer import Fighter
    from core.ruleset import standard

    numbers, clans = range(1, BIG_ROOM + 1), BIG_ROOM // 8
    room = [Fighter(number, 1 + number % clans, 1400 + number % 200, number % 3 == 0) for number in numbers]
    targets = {number: Target(number, number, clan=1 + number * 7 % clans) for number in numbers}
    fleets = {number: {number: 1 + number % 3} for number in numbers}
    inputs = AutohostInput(standard(), 1, 1, targets, room, [8] * clans, fleets)
    print(f"planning a room of {BIG_ROOM}: {cpu_seconds(lambda: plan_battles(inputs)) * 1000:.0f} ms")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    main()
