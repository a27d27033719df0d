"""The swarm's instinct: whatever has hatched pours out, the biggest into the lanes with most intruders."""

from battles.engine.ai.pilot import Pilot
from battles.engine.purchases import deployable, free_lanes
from battles.engine.state import ATTACKER, DEFENDER


def play_swarm(pilot: Pilot) -> None:
    state, swarm = pilot.state, pilot.commander
    if not swarm.supply:
        return

    def intrusion(lane: int) -> float:
        return sum(unit.field for unit in state.board[lane] if unit and unit.side == ATTACKER) + 4 * pilot.whim()

    for lane in sorted(free_lanes(state, DEFENDER), key=intrusion, reverse=True):
        if not swarm.supply:
            break
        pilot.deploy(max(deployable(swarm), key=lambda creature: creature.health).kind, lane)
