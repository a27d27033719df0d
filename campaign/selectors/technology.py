"""Which units a clan can use, and thanks to which buildings."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaign.selectors.structures import working_structures
from clans.relations import Relations
from clans.selectors.relations import relations as read_relations
from core.fast_queries.cached_sql import cached_sql
from core.models import Season
from core.ruleset.structures import Kind
from core.ruleset.values import Text


class Lab(NamedTuple):
    """A working technology building."""

    unit: str
    planet_id: int
    clan_id: int
    captured: bool


class Technologies:
    """Every clan's technology buildings, read once."""

    def __init__(self, season: Season, relations: Relations | None = None) -> None:
        self._rules = season.rules
        self._relations = relations or read_relations(season)
        self._labs: dict[int | None, list[Lab]] = defaultdict(list)
        self._unlocked: dict[int | None, tuple[str, ...]] = {}
        for type_, planet, clan, captor in _buildings(season.pk):
            if (holder := captor or clan) and (unit := self._rules.structure_types[type_].unit):
                self._labs[holder].append(Lab(unit, planet, holder, captured=captor is not None))

    def labs(self, clan_id: int | None) -> list[Lab]:
        """The clan's own, then its research partners'."""
        clans = [clan_id, *sorted(self._relations.research_partners(clan_id))]
        return [lab for clan in clans for lab in self._labs[clan]]

    def available(self, clan_id: int | None) -> set[str]:
        """What counts for the influence bonus: a third tier does even without its second."""
        return {lab.unit for lab in self.labs(clan_id)}

    def on_own_planets(self, clan_id: int) -> set[str]:
        """What counts for ascension: nothing shared or captured."""
        return {lab.unit for lab in self._labs[clan_id] if not lab.captured}

    def unlocked_units(self, clan_id: int | None) -> tuple[str, ...]:
        """The units that the clan's commanders can deploy. Each needs every lower tier of its line.

        A season without structures has no labs, so all are open.
        """
        if clan_id not in self._unlocked:
            self._unlocked[clan_id] = self._unlock(clan_id)
        return self._unlocked[clan_id]

    def lacking_for(self, clan_id: int | None, unit: str | None) -> Text | None:
        """The name of the lower tier without which the clan gets nothing from this unit's building."""
        if unit is None:
            return None
        units, known = self._rules.battle.units, {*self._rules.battle.open_units(), *self.available(clan_id)}
        gaps = (gap for key, gap in units.items() if key not in known and gap.line == units[unit].line)
        return next((gap.name for gap in gaps if gap.tier < units[unit].tier), None)

    def _unlock(self, clan_id: int | None) -> tuple[str, ...]:
        units = self._rules.battle.units
        if not self._rules.structures.enabled:
            return tuple(sorted(units))
        known = {*self._rules.battle.open_units(), *self.available(clan_id)}
        missing = [unit for key, unit in units.items() if key not in known]
        return tuple(
            key
            for key in sorted(known)
            if not any(gap.line == units[key].line and gap.tier < units[key].tier for gap in missing)
        )


@cached_sql
def _buildings(season_id: int) -> QuerySet[Any, Any]:
    buildings = working_structures(season_id, Kind.TECHNOLOGY).order_by("pk")
    return buildings.values_list("type", "planet", "planet__clan", "captor_clan")
