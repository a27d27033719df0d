"""The recruit: answers each lane's threat with the dearest unit it can afford, and upgrades with what is left."""

from battles.engine.ai.pilot import Pilot
from battles.engine.purchases import UPGRADES, deployable, free_lanes, upgrade_price
from battles.engine.state import State


def play_recruit(pilot: Pilot) -> None:
    state, commander = pilot.state, pilot.commander
    threats = [(_threat(state, lane, commander.side), lane) for lane in free_lanes(state, commander.side)]
    for threat, lane in sorted(threats, reverse=True):
        if threat > 0:
            _deploy_dearest(pilot, lane)
    # Two recruits who only ever answered would never meet.
    quiet = [lane for threat, lane in threats if threat <= 0]
    if quiet and pilot.whim() < state.rules.ai.recruit_initiative:
        _deploy_dearest(pilot, quiet[int(pilot.whim() * len(quiet))])
    while not pilot.exhausted:
        upgrade = min(UPGRADES, key=lambda upgrade: upgrade_price(state, commander, upgrade))
        if upgrade_price(state, commander, upgrade) > commander.gold:
            break
        pilot.upgrade(upgrade)


def _threat(state: State, lane: int, side: int) -> int:
    """By how much the enemy's units in a lane outweigh the own."""
    return sum(unit.health * unit.damage * (-1 if unit.side == side else 1) for unit in state.board[lane] if unit)


def _deploy_dearest(pilot: Pilot, lane: int) -> None:
    affordable = [blueprint for blueprint in deployable(pilot.commander) if blueprint.cost <= pilot.commander.gold]
    if affordable:
        pilot.deploy(max(affordable, key=lambda blueprint: blueprint.cost).kind, lane)
