"""The admiral: tries plans for this turn by playing each one on, with veterans in every seat.

Its work is bounded by the ruleset's counts and not by a clock, so a battle is the same on a slow machine.
It searches on copies without the seed, and takes every enemy for a balanced veteran, as it cannot see doctrines.
"""

from collections.abc import Iterator
from itertools import islice

from battles.engine.ai.brood import play_swarm
from battles.engine.ai.pilot import Pilot
from battles.engine.ai.survey import survey
from battles.engine.ai.veteran import play_veteran
from battles.engine.orders import carry_out
from battles.engine.purchases import UPGRADES, deployable, upgrade_price
from battles.engine.state import Json, State
from battles.engine.turn import end_turn_of
from core.ruleset.doctrines import STYLES

Plan = list[Json]

# How many plans survive the first look, and what the judgement at the horizon counts in gold.
FINALISTS = 4
VICTORY = 100_000
BASE_POINT_WORTH = 4
INCOME_TURNS = 8


def play_admiral(pilot: Pilot) -> None:
    ai = pilot.state.rules.ai
    plans = list(islice(_distinct(_plans(pilot)), ai.admiral_plans))
    if len(plans) > 1:
        futures = [int(pilot.whim() * 2**24) ** 2 for _ in range(ai.admiral_futures)]
        first_look = [(_play_on(pilot, plan, futures[0]), plan) for plan in plans]
        finalists = sorted(first_look, key=lambda pair: -pair[0])[:FINALISTS]
        plans = [max(finalists, key=lambda pair: pair[0] + sum(_play_on(pilot, pair[1], f) for f in futures[1:]))[1]]
    for order in plans[0]:
        pilot.order(order)


def _plans(pilot: Pilot) -> Iterator[Plan]:
    """What each doctrine would do, then waiting, then single purchases that a veteran might overlook."""
    state, commander = pilot.state, pilot.commander
    own = commander.setup.doctrine.style
    for style in sorted(STYLES, key=lambda style: style != own):
        trial = state.blind_copy()
        veteran = Pilot(trial, trial.commanders[commander.index])
        play_veteran(veteran, state.rules.doctrines[style])
        yield veteran.orders
    yield []
    for upgrade in UPGRADES:
        if upgrade_price(state, commander, upgrade) <= commander.gold:
            yield [{"upgrade": upgrade}]
    affordable = [unit for unit in deployable(commander) if unit.cost <= commander.gold]
    deployments = [
        (pilot.whim() * (2 if front.enemy or front.covered else 1), unit.kind, front.lane)
        for front in survey(state, commander.side)
        if front.free
        for unit in affordable
    ]
    for _, kind, lane in sorted(deployments, reverse=True):
        yield [{"deploy": kind, "lane": lane}]


def _distinct(plans: Iterator[Plan]) -> Iterator[Plan]:
    seen: list[Plan] = []
    for plan in plans:
        if plan not in seen:
            seen.append(plan)
            yield plan


def _play_on(pilot: Pilot, plan: Plan, whim: int) -> float:
    """The worth of a plan in one future, which `whim` picks: the real whims are as hidden as the dice."""
    trial, side = pilot.state.blind_copy(), pilot.commander.side
    trial.whim = whim
    carry_out(trial, pilot.commander.index, plan, end_turn=True)
    horizon, balanced = pilot.state.turn + trial.rules.ai.admiral_horizon, trial.rules.doctrines["balanced"]
    while trial.winner is None and trial.turn < horizon:
        for commander in [seat for seat in trial.teams[trial.side] if not seat.done]:
            if trial.is_swarm(commander):
                play_swarm(Pilot(trial, commander))
            else:
                play_veteran(Pilot(trial, commander), None if commander.side == side else balanced)
            end_turn_of(trial, commander)
    if trial.winner is not None:
        return (VICTORY - trial.turn) * (1 if trial.winner == side else -1)
    return _assets(trial, side) - _assets(trial, 1 - side)


def _assets(state: State, side: int) -> float:
    """A side's gold, what its base, units and upgrades stand for in gold, and some turns of income."""
    worth: float = BASE_POINT_WORTH * state.bases[side]
    for commander in state.teams[side]:
        levels = (commander.damage_level, commander.health_level)
        worth += commander.gold + INCOME_TURNS * commander.income
        worth += state.rules.upgrades.level_price * sum(level * (level + 1) // 2 for level in levels)
    for unit in state.units():
        if unit.side == side and (type_ := state.rules.units.get(unit.kind)):
            worth += type_.cost * unit.health / unit.full_health
    return worth
