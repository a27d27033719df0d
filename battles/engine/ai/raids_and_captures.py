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
    mode = _raid_mode(state, commander) if commander.setup.doctrine.raids else "off"
    if mode != commander.raid:
        pilot.order({"raid": mode})


def _raid_mode(state: State, commander: Commander) -> RaidMode:
    """Raid while the army can spare the time and there is something to hit, but nothing that the own side holds."""
    own, enemy = strengths(summarise_lanes(state, commander.side))
    if own < state.rules.ai.raid_lead * enemy:
        return "off"
    targets = [item for item in state.structures() if item.health > 0 and not spares(state, commander, item)]
    if targets and all(_side_holding(state, structure) != commander.side for structure in targets):
        return "enemy"
    return "off"


def _side_holding(state: State, structure: Structure) -> int:
    for commander in state.commanders:
        if holds(commander, structure):
            return commander.side
    return DEFENDER
