"""How a lane looks from one side's base."""

import math
from dataclasses import dataclass, field

from battles.engine.ai.exchanges import Foe, blows_landed
from battles.engine.state import ATTACKER, State, Unit

FAR = 99


@dataclass(slots=True)
class LaneSummary:
    """Strength is health times damage, which adds up along a column: a melee exchange costs both units as much."""

    lane: int
    free: bool
    own_strength: int = 0
    enemy_strength: int = 0
    # The enemies that a new unit would meet, the nearest first, and the turns until one of them can hit the base.
    foes: list[Foe] = field(default_factory=list)
    arrival: int = FAR
    # Whether a friend stands close enough for a new ranged unit to fire over it.
    covered: bool = False


def summarise_lanes(state: State, side: int) -> list[LaneSummary]:
    ai, summaries = state.rules.ai, []
    home = 0 if side == ATTACKER else state.setup.length - 1
    for lane, cells in enumerate(state.board):
        summary = LaneSummary(lane, cells[home] is None)
        summaries.append(summary)
        friends, enemies = [], []
        for unit in filter(None, cells if side == ATTACKER else reversed(cells)):
            if unit.side == side:
                friends.append(unit)
                summary.own_strength += unit.health * unit.damage
                if (unit.range == 1 or ai.foresight) and abs(unit.field - home) <= ai.cover_reach:
                    summary.covered = True
            elif unit.side == 1 - side:
                enemies.append(unit)
                summary.enemy_strength += unit.health * unit.damage
        if not enemies:
            continue
        foes = [Foe(unit.kind, unit.health, unit.damage, unit.range, unit.speed) for unit in enemies]
        if ai.foresight:
            _add_support(foes, enemies, ai.support)
            _wear_down(state, foes, friends)
        for foe, unit in zip(foes, enemies, strict=True):
            if foe.health > 0:
                summary.foes.append(foe)
                summary.arrival = min(summary.arrival, -((unit.range - abs(unit.field - home)) // unit.speed))
    return summaries


def strengths(summaries: list[LaneSummary]) -> tuple[int, int]:
    """The own army's and the enemy's, over all lanes."""
    return sum(summary.own_strength for summary in summaries), sum(summary.enemy_strength for summary in summaries)


def _add_support(foes: list[Foe], enemies: list[Unit], weight: float) -> None:
    for place, gun in enumerate(enemies):
        if gun.range > 1:
            for ahead in range(place):
                if abs(gun.field - enemies[ahead].field) <= gun.range:
                    foes[ahead].support += int(gun.damage * weight)


def _wear_down(state: State, foes: list[Foe], friends: list[Unit]) -> None:
    """Let the two columns fight it out, front against front, and leave the foes with the health they will have."""
    counters, harder = state.counters, 100 + state.rules.counter_percent
    cover, front = 0.0, 0
    for friend in reversed(friends):
        health = float(friend.health)
        while health > 0:
            if front == len(foes):
                return
            foe = foes[front]
            damage = friend.damage * harder // 100 if foe.kind in counters[friend.kind] else friend.damage
            suffered = foe.damage * harder // 100 if friend.kind in counters[foe.kind] else foe.damage
            taken = math.ceil(health / (suffered + foe.support))
            blows = max(0, blows_landed(taken, friend.range, friend.speed, foe, cover))
            needed = -(-foe.health // damage)
            if blows < needed:
                foe.health -= int(blows * damage)
                # Part of a blow may be enough.
                front += foe.health <= 0
                break
            foe.health, front = 0, front + 1
            health *= 1 - needed / blows if blows else 1
        cover = state.rules.ai.cover
