"""The veteran: answers what must be answered, invests as its doctrine says, and attacks with the rest."""

from battles.engine.ai.lane_summary import LaneSummary, strengths, summarise_lanes
from battles.engine.ai.matchups import best_unit
from battles.engine.ai.pilot import Pilot
from battles.engine.ai.raids_and_captures import planned_targets
from battles.engine.purchases import Upgrade, upgrade_price
from battles.engine.raiding import prey
from battles.engine.state import DEFENDER
from core.ruleset.doctrines import Weights

ANY_PRICE = 10**18


def play_veteran(pilot: Pilot, style: Weights | None = None) -> None:
    state, commander = pilot.state, pilot.commander
    style = style or state.rules.doctrines[commander.setup.doctrine.style]
    summaries = summarise_lanes(state, commander.side)
    threats = sorted((it for it in summaries if _is_threatened(pilot, style, it)), key=lambda summary: summary.arrival)
    answers, reserve = _plan_defence(pilot, style, threats)
    if not commander.deployed and not answers and state.turn // 2 + 1 >= state.rules.ai.first_unit_by:
        answers = _plan_vanguard(pilot, style, summaries)
    # Upgrades come first, so that this turn's units have them.
    assault = len(threats) >= style.alarm or _in_assault(pilot, style, summaries)
    saving = not assault and _invest(pilot, style, reserve + sum(commander.roster[kind].cost for kind, _ in answers))
    for kind, lane in answers:
        # Both answers may have counted on the last unit of a limited supply.
        if kind in commander.unlocked or kind in commander.supply:
            pilot.deploy(kind, lane)
    if saving or (not assault and commander.gold - reserve < style.war_chest * commander.income):
        return
    if _attack(pilot, style, [summary for summary in summaries if summary.free], reserve):
        _invest(pilot, style, reserve + commander.income, least_appetite=0)


def _in_assault(pilot: Pilot, style: Weights, summaries: list[LaneSummary]) -> bool:
    """Even streams of units only cancel out, so it builds up and then throws in all it has, or presses a lead."""
    rounds = pilot.state.turn / 2 - style.build_up * (1 + style.mood * pilot.mood)
    if pilot.commander.side == DEFENDER:
        rounds -= pilot.state.rules.ai.defenders_patience
    if rounds < 0:
        return False
    if rounds % (style.assault + style.pause) < style.assault:
        return True
    own, enemy = strengths(summaries)
    return own > style.press * enemy


def _is_threatened(pilot: Pilot, style: Weights, summary: LaneSummary) -> bool:
    if pilot.state.rules.ai.foresight:
        return bool(summary.foes)
    return summary.own_strength < style.margin * summary.enemy_strength


def _plan_vanguard(pilot: Pilot, style: Weights, summaries: list[LaneSummary]) -> list[tuple[str, int]]:
    """A first unit, whatever it is saving for."""
    summary = max((it for it in summaries if it.free), key=lambda it: _promise(pilot, style, it), default=None)
    if summary is None or (unit := best_unit(pilot, style, summary, pilot.commander.gold, True)) is None:
        return []
    summary.free = False
    return [(unit.kind, summary.lane)]


def _plan_defence(pilot: Pilot, style: Weights, threats: list[LaneSummary]) -> tuple[list[tuple[str, int]], int]:
    """The units to deploy now, and the gold to keep for the threats that can wait."""
    commander = pilot.commander
    answers, budget, reserve, needed = [], commander.gold, 0.0, 0.0
    for summary in threats:
        unit = (
            best_unit(pilot, style, summary, budget, False) if summary.free and summary.arrival <= style.alert else None
        )
        if unit is not None:
            answers.append((unit.kind, summary.lane))
            budget -= unit.cost
            summary.free = False
        else:
            needed += pilot.state.rules.ai.reserve / len(pilot.state.teams[commander.side])
            reserve = max(reserve, needed - commander.income * max(1, summary.arrival - style.alert))
    return answers, int(reserve)


def _invest(pilot: Pilot, style: Weights, keep: int, least_appetite: float = 1) -> bool:
    """Buy the upgrades it wants while `keep` gold is left. Returns whether it is saving up for another."""
    while not pilot.exhausted:
        appetite, upgrade = _most_wanted_upgrade(pilot, style)
        if appetite < least_appetite:
            return False
        if upgrade_price(pilot.state, pilot.commander, upgrade) > pilot.commander.gold - keep:
            return True
        pilot.upgrade(upgrade)
    return False


def _most_wanted_upgrade(pilot: Pilot, style: Weights) -> tuple[float, Upgrade]:
    """An appetite of 1 or more comes before attacking. Each level costs more, and adds less to what is there."""
    state, me = pilot.state, pilot.commander
    ai, rival = state.rules.ai, state.teams[1 - me.side][0]
    income_goal = (style.income_goal + style.income_growth * (state.turn // 2)) * (1 + style.mood * pilot.mood)
    means = me.income / state.rules.upgrades.level_price
    damage = style.damage_appetite * means / ((me.damage_level + 1) * (me.damage_level + 2))
    health = style.health_appetite * means / ((me.health_level + 1) * (me.health_level + 2))
    appetites: tuple[tuple[float, Upgrade], ...] = (
        (income_goal / (me.income + state.rules.upgrades.income_step), "income"),
        (damage * (1 + ai.rivalry * max(0, rival.health_level - me.damage_level)), "damage"),
        (health * (1 + ai.rivalry * max(0, rival.damage_level - me.health_level)), "health"),
    )
    appetite, upgrade = max(appetites)
    # A team that stands still loses ground faster than one commander does.
    return appetite * (1 - style.team_haste * (1 - 1 / len(state.teams[me.side]))), upgrade


def _attack(pilot: Pilot, style: Weights, summaries: list[LaneSummary], reserve: int) -> bool:
    """Fill the free lanes, the most promising first. Returns whether the gold was enough for all of them."""
    summaries.sort(key=lambda summary: _promise(pilot, style, summary), reverse=True)
    for summary in summaries:
        unit = best_unit(pilot, style, summary, ANY_PRICE, True)
        if unit is None or unit.cost > pilot.commander.gold - reserve:
            return False
        pilot.deploy(unit.kind, summary.lane)
    return True


def _promise(pilot: Pilot, style: Weights, summary: LaneSummary) -> float:
    ai, promise = pilot.state.rules.ai, pilot.whim()
    if summary.own_strength:
        promise += style.massing
    if not summary.foes:
        promise += ai.opening
    elif ai.foresight or summary.enemy_strength > summary.own_strength:
        promise += ai.contest
    if pilot.commander.raid != "off" and prey(pilot.state, pilot.commander, summary.lane):
        promise += ai.plunder
    doctrine = pilot.commander.setup.doctrine
    if summary.lane == doctrine.lane or (doctrine.targets and planned_targets(pilot, summary.lane)):
        promise += ai.pressing
    return promise
