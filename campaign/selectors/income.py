"""What mines pay each turn, or in a season without structures the planets themselves."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.db.models.functions import Coalesce

from campaign.models import Structure
from campaign.selectors.modifiers import Effects
from campaign.selectors.structures import working_on, working_structures
from clans.models import Player
from core.models import Season
from core.ruleset.modifiers import Breakdown, explain
from core.ruleset.structures import Kind


class MineIncome(NamedTuple):
    planet_id: int
    player_id: int
    clan_id: int | None
    credits: Breakdown


def mine_incomes(
    season: Season, planet_ids: Collection[int] | None = None, effects: Effects | None = None
) -> list[MineIncome]:
    """One entry for each working mine that has a holder and a working wormhole."""
    if not season.rules.structures.enabled:
        return _planet_incomes(season, planet_ids)
    mines = working_structures(season, Kind.MINE) if planet_ids is None else working_on(planet_ids, Kind.MINE)
    wormhole = Structure.objects.filter(planet=OuterRef("planet"), kind=Kind.WORMHOLE, health_percent__gt=0)
    held = mines.annotate(holder=Coalesce("captor", "planet__owner")).filter(Exists(wormhole), holder__isnull=False)
    rows = list(held.values_list("planet_id", "holder", "level"))
    holders = Player.objects.only("xp", "perks", "clan", "is_guest").in_bulk({holder for _, holder, _ in rows})
    effects = effects or Effects(season)

    @cache
    def income(holder: int, level: int) -> Breakdown:
        base = season.rules.structure_types[Kind.MINE].level(level).income
        return explain(base, effects.of_player(holders[holder]), "mine_income", Kind.MINE)

    return [
        MineIncome(planet, holder, holders[holder].clan_id, income(holder, level)) for planet, holder, level in rows
    ]


def _planet_incomes(season: Season, planet_ids: Collection[int] | None) -> list[MineIncome]:
    income = season.rules.structures.planet_income
    if not (income and season.rules.uses_credits):
        return []
    owned = season.planets.filter(owner__isnull=False)
    if planet_ids is not None:
        owned = owned.filter(pk__in=planet_ids)
    rows = owned.values_list("pk", "owner", "clan")
    return [MineIncome(planet, owner, clan, Breakdown(income, (), income)) for planet, owner, clan in rows]
