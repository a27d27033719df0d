"""How a lane looks from one side's base."""

from dataclasses import dataclass

from battles.engine.state import ATTACKER, State, Unit

FAR = 99


@dataclass(slots=True)
class LaneSummary:
    """Strength is health times damage, which adds up along a column: a melee exchange costs both units as much."""

    lane: int
    free: bool
    own_strength: int = 0
    enemy_strength: int = 0
    # The enemy nearest to the base, and the turns until any enemy can hit the base.
    enemy: Unit | None = None
    arrival: int = FAR
    # Whether a melee friend stands close enough for a new ranged unit to fire over it.
    covered: bool = False


def summarise_lanes(state: State, side: int) -> list[LaneSummary]:
    summaries = []
    for lane, cells in enumerate(state.board):
        summary = LaneSummary(lane, cells[0 if side == ATTACKER else -1] is None)
        summaries.append(summary)
        home = 0 if side == ATTACKER else len(cells) - 1
        for unit in filter(None, cells if side == ATTACKER else reversed(cells)):
            distance = abs(unit.field - home)
            if unit.side == side:
                summary.own_strength += unit.health * unit.damage
                if unit.range == 1 and distance <= 3:
                    summary.covered = True
            elif unit.side == 1 - side:
                summary.enemy_strength += unit.health * unit.damage
                summary.arrival = min(summary.arrival, -((unit.range - distance) // unit.speed))
                if summary.enemy is None:
                    summary.enemy = unit
    return summaries


def strengths(summaries: list[LaneSummary]) -> tuple[int, int]:
    """The own army's and the enemy's, over all lanes."""
    return sum(summary.own_strength for summary in summaries), sum(summary.enemy_strength for summary in summaries)
