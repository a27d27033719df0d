"""What an autopilot's doctrine does about structures and captures, at every level."""

from battles.engine.ai.lane_summary import strengths, summarise_lanes
from battles.engine.ai.pilot import Pilot
from battles.engine.capture import captures_of, doctrine_keeps
from battles.engine.raiding import holds, spares
from battles.engine.state import DEFENDER, Commander, RaidMode, State, Structure


def decide_raids_and_captures(pilot: Pilot) -> None:
    state, commander = pilot.state, pilot.commander
    if state.captures:
        for capture in captures_of(state, commander):
            pilot.order({"keep" if doctrine_keeps(state, capture) else "raze": capture.id})
    doctrine = commander.setup.doctrine
    aims = doctrine.targets and any(it.setup.kind in doctrine.targets for it in state.structures())
    wanted = _target_is_near(pilot) if aims else doctrine.raids and _has_time(state, commander)
    mode: RaidMode = "enemy" if wanted and _hits_only_enemies(state, commander) else "off"
    if mode != commander.raid:
        pilot.order({"raid": mode})


def planned_targets(pilot: Pilot, lane: int) -> list[int]:
    """The fields of a lane with a working enemy structure that the battle plan goes for."""
    state, commander = pilot.state, pilot.commander
    return [
        field
        for field, structure in state.sites[lane].items()
        if structure.setup.kind in commander.setup.doctrine.targets
        and structure.health > 0
        and not spares(state, commander, structure)
    ]


def _target_is_near(pilot: Pilot) -> bool:
    """Raiding is all or nothing, so it is on only while a unit could hit a target or walk past one."""
    commander = pilot.commander
    step = -1 if commander.side == DEFENDER else 1
    return any(
        unit and unit.owner == commander.index and 0 < (field - unit.field) * step <= unit.range + unit.speed
        for lane, cells in enumerate(pilot.state.board)
        for field in planned_targets(pilot, lane)
        for unit in cells
    )


def _has_time(state: State, commander: Commander) -> bool:
    own, enemy = strengths(summarise_lanes(state, commander.side))
    return own >= state.rules.ai.raid_lead * enemy


def _hits_only_enemies(state: State, commander: Commander) -> bool:
    """Whether there is something to hit, and nothing that the own side holds."""
    targets = [item for item in state.structures() if item.health > 0 and not spares(state, commander, item)]
    return bool(targets) and all(_side_holding(state, structure) != commander.side for structure in targets)


def _side_holding(state: State, structure: Structure) -> int:
    for commander in state.commanders:
        if holds(commander, structure):
            return commander.side
    return DEFENDER
