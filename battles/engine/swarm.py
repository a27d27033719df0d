"""The chickens' waves. Hatched creatures are the swarm's supply, which it deploys for nothing."""

import math

from battles.engine.state import ATTACKER, DEFENDER, Blueprint, Json, State
from core.ruleset.units import SwarmScale, Wave
from core.ruleset.values import exact


def hatch(state: State) -> None:
    """At the start of the swarm's turn, add the wave that is due."""
    chickens, swarm = state.rules.chickens, state.teams[DEFENDER][0]
    for number, wave in enumerate(chickens.waves, start=1):
        if _battle_turn(wave) != state.turn:
            continue
        numbers = exact(_scale(state).numbers)
        hatched = {
            kind: 1 if kind == chickens.queen else math.ceil(count * numbers)
            for kind, count in sorted(wave.creatures.items())
        }
        for kind, count in hatched.items():
            swarm.supply[kind] = swarm.supply.get(kind, 0) + count
        arm_swarm(state)
        state.note("wave", wave=number, creatures=hatched)


def arm_swarm(state: State) -> None:
    """Whatever is deployed from now on has the strength of the latest wave."""
    if not (waves := _waves_so_far(state)):
        return
    strength = exact(waves[-1].strength) * exact(_scale(state).strength)
    state.teams[DEFENDER][0].roster = {
        kind: Blueprint(
            kind,
            kind,
            math.ceil(type_.health * strength),
            math.ceil(type_.damage * strength),
            type_.range,
            type_.speed,
            0,
        )
        for kind, type_ in sorted(state.rules.chickens.creatures.items())
    }


def swarm_view(state: State) -> Json:
    waves, hatched = state.rules.chickens.waves, len(_waves_so_far(state))
    return {
        "wave": hatched,
        "waves": len(waves),
        "next_wave_turn": _battle_turn(waves[hatched]) if hatched < len(waves) else None,
        "waiting": sum(state.teams[DEFENDER][0].supply.values()),
    }


def _battle_turn(wave: Wave) -> int:
    return 2 * wave.turn - 1


def _waves_so_far(state: State) -> list[Wave]:
    return [wave for wave in state.rules.chickens.waves if _battle_turn(wave) <= state.turn]


def _scale(state: State) -> SwarmScale:
    return state.rules.chickens.scale[len(state.teams[ATTACKER]) - 1]
