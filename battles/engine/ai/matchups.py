"""Which unit to send down a lane."""

from battles.engine.ai.exchanges import Foe, blows_landed
from battles.engine.ai.lane_summary import LaneSummary
from battles.engine.ai.pilot import Pilot
from battles.engine.purchases import deployable, level_percents
from battles.engine.state import Blueprint
from core.ruleset.doctrines import Weights


def best_unit(pilot: Pilot, style: Weights, summary: LaneSummary, budget: int, attacking: bool) -> Blueprint | None:
    """The unit within `budget` that is expected to kill most for its price, judged against the lane's first foe.

    One that the commander can pay for now is taken instead of a dearer one, if it is nearly as good.
    """
    state, commander = pilot.state, pilot.commander
    ai, counters, harder = state.rules.ai, state.counters, 100 + state.rules.counter_percent
    foe = summary.foes[0] if summary.foes else _likely_foe(pilot)
    foes_prey, favoured = counters.get(foe.kind, ()), commander.setup.doctrine.lines
    health_percent, damage_percent = level_percents(state, commander)
    cover = ai.cover if summary.covered else 0
    # A unit also costs the reward for killing it, and a place on a base field that spare gold could fill better.
    overhead = 1 + state.rules.kill_reward + ai.lavishness * commander.gold

    best, best_worth, affordable, affordable_worth = None, -1.0, None, -1.0
    # Fancies change with each unit it deploys and not with the turn, so that it saves up for the one it wants.
    fancies, line = pilot.fancies(), ""
    for unit in deployable(commander):
        if unit.line != line:
            fancies, line = fancies >> 3, unit.line
        if unit.cost > budget:
            continue
        damage = unit.damage * damage_percent / 100
        if foe.kind in counters[unit.kind]:
            damage *= harder / 100
        suffered = (foe.damage * harder // 100 if unit.kind in foes_prey else foe.damage) + foe.support
        blows = blows_landed(-(-unit.health * health_percent // (100 * suffered)), unit.range, unit.speed, foe, cover)
        blows_needed = -(-foe.health // damage)
        worth = ai.decisiveness * blows / blows_needed if blows >= blows_needed else blows * damage / foe.health
        if unit.range > 1:
            worth *= style.range_liking
        elif attacking and unit.speed >= ai.fast:
            worth *= style.speed_liking
        # No plan sends guns out alone.
        if line in favoured and (unit.range == 1 or summary.covered):
            worth *= ai.favour_in_answer if summary.foes else ai.favour
        worth = max(worth, 0) / (unit.cost + overhead) * (1 + style.variety * (fancies >> 8 & 7) / 7)
        if worth > best_worth:
            best, best_worth = unit, worth
        if worth > affordable_worth and unit.cost <= commander.gold:
            affordable, affordable_worth = unit, worth
    return affordable if affordable_worth > ai.thrift * best_worth >= 0 else best


def _likely_foe(pilot: Pilot) -> Foe:
    """What to expect in an empty lane: an average first-tier unit with the rival's upgrades."""
    state = pilot.state
    health, damage = state.typical_unit
    health_percent, damage_percent = level_percents(state, state.teams[1 - pilot.commander.side][0])
    return Foe("", health * health_percent // 100, damage * damage_percent // 100)
