"""Which unit to send down a lane."""

from battles.engine.ai.lane_summary import LaneSummary
from battles.engine.ai.pilot import Pilot
from battles.engine.purchases import deployable, level_percents
from battles.engine.state import Blueprint, Commander
from core.ruleset.doctrines import Weights


def best_unit(pilot: Pilot, style: Weights, summary: LaneSummary, budget: int, attacking: bool) -> Blueprint | None:
    """The unit within `budget` that is expected to kill most for its price, judged against the lane's first enemy."""
    state, commander = pilot.state, pilot.commander
    ai = state.rules.ai
    if (enemy := summary.enemy) is not None:
        foe_health, foe_damage, foe_range, foe_speed = enemy.health, enemy.damage, enemy.range, enemy.speed
    else:
        foe_health, foe_damage = _likely_foe(pilot, state.teams[1 - commander.side][0])
        foe_range = foe_speed = 1
    health_percent, damage_percent = level_percents(state, commander)
    cover = ai.cover if summary.covered else 0
    # A unit also costs the reward for killing it, and a place on a base field that spare gold could fill better.
    overhead = 1 + state.rules.kill_reward + ai.lavishness * commander.gold

    best, best_worth = None, -1.0
    # Fancies change with each unit it deploys and not with the turn, so that it saves up for the one it wants.
    fancies, line = pilot.fancies(), ""
    for unit in deployable(commander):
        if unit.line != line:
            fancies, line = fancies >> 3, unit.line
        if unit.cost > budget:
            continue
        damage = unit.damage * damage_percent / 100
        blows_taken = -(-unit.health * health_percent // (100 * foe_damage))
        blows: float
        if unit.range == 1:
            # Against a gun it is shot at on the way in, and then strikes twice for each shot.
            blows = blows_taken if foe_range == 1 else 2 * (blows_taken + (1 - foe_range) // unit.speed) + 1
        elif foe_range == 1:
            blows = cover - (1 - unit.range) // foe_speed + blows_taken / 2
        else:
            blows = cover + blows_taken + unit.range - foe_range
        blows_needed = -(-foe_health // damage)
        worth = ai.decisiveness * blows / blows_needed if blows >= blows_needed else blows * damage / foe_health
        if unit.range > 1:
            worth *= style.range_liking
        elif attacking and unit.speed > 1:
            worth *= style.speed_liking
        if unit.line in commander.setup.doctrine.lines:
            worth *= ai.favour
        worth = max(worth, 0) / (unit.cost + overhead) * (1 + style.variety * (fancies >> 8 & 7) / 7)
        if worth > best_worth:
            best, best_worth = unit, worth
    return best


def _likely_foe(pilot: Pilot, rival: Commander) -> tuple[int, int]:
    """The health and damage to expect in an empty lane: an average first-tier unit with the rival's upgrades."""
    health, damage = pilot.state.typical_unit
    health_percent, damage_percent = level_percents(pilot.state, rival)
    return health * health_percent // 100, damage * damage_percent // 100
