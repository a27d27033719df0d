"""An AI clan's battle plans. It goes by what anybody can see, and varies them so that it cannot be learnt."""

from collections import Counter

from battles.selectors.defences import past_defences
from campaign.battle_plans.plan import NO_PLAN, BattlePlan, target_kinds
from campaign.battle_plans.services import plan_garrison
from campaign.models import GarrisonPlan, Planet
from core.ruleset.doctrines import MOST_FAVOURED_LINES, STYLES
from core.ruleset.structures import Kind
from seasons.ai.ai_clan import AiClan
from seasons.ai.temperaments import conduct


def attack_plan(ai_clan: AiClan, planet: Planet) -> BattlePlan:
    """Press the lane furthest from the towers. A raider goes for ships and ore, and for the labs of one who ascends."""
    board = ai_clan.board
    if board.rules.fought_elsewhere:
        return NO_PLAN
    towers, lanes = _tower_lanes(ai_clan, planet), range(planet.map_document["lanes"])
    lane = max(lanes, key=lambda lane: min(abs(lane - tower) for tower in towers)) if towers else None
    raids = ai_clan.temperament.raids and ai_clan.feels_like(conduct().plundering)
    prey = {Kind.MINE, Kind.SHIP_FACTORY} if raids else set()
    if (ascent := board.victory_progress.ascent) and ascent.clan_id == planet.clan_id:
        prey = {Kind.TECHNOLOGY}
    targets = tuple(sorted(kind for kind in target_kinds(board.rules) if kind in prey))
    return BattlePlan(_style(ai_clan), _counters(ai_clan, planet), lane, targets)


def plan_garrisons(ai_clan: AiClan) -> None:
    """Where an enemy fleet waits: a first plan, and now and then a new one. It fights under its towers."""
    board = ai_clan.board
    threatened = [
        planet
        for planet in ai_clan.planets
        if planet.battle_id is None and ai_clan.wallet_of(planet.owner_id)
        if not all(map(ai_clan.is_friend, +board.fleets[planet.pk]))
    ]
    if not threatened:
        return
    planned = set(
        GarrisonPlan.objects.filter(clan=ai_clan.clan, planet__in=threatened).values_list("planet", flat=True)
    )
    for planet in threatened:
        owner = ai_clan.wallet_of(planet.owner_id)
        if owner and (planet.pk not in planned or ai_clan.feels_like(conduct().replanning)):
            lanes = Counter(_tower_lanes(ai_clan, planet)).most_common(1)
            plan = BattlePlan(_style(ai_clan), lane=lanes[0][0] if lanes else None)
            ai_clan.attempt(plan_garrison, player=owner.player, planet=planet, plan=plan)


def _style(ai_clan: AiClan) -> str:
    return ai_clan.chance.choice(STYLES) if ai_clan.feels_like(conduct().surprise) else ai_clan.temperament.doctrine


def _counters(ai_clan: AiClan, planet: Planet) -> tuple[str, ...]:
    """The lines that beat what the planet's clan used most in its last defence there."""
    battle_rules = ai_clan.board.rules.battle
    for defence in past_defences(planet, most=1) if planet.clan_id and battle_rules.counter_percent else ():
        if defence.battle.controlling_clan_id == planet.clan_id:
            lines = {unit.line for unit in battle_rules.units.values() if defence.lines[0][0] in unit.counters}
            return tuple(sorted(lines))[:MOST_FAVOURED_LINES]
    return ()


def _tower_lanes(ai_clan: AiClan, planet: Planet) -> list[int]:
    towers = (it for it in ai_clan.board.structures[planet.pk] if it.kind == Kind.TOWER and it.working)
    return [planet.map_document["sites"][tower.site]["lane"] for tower in towers]
