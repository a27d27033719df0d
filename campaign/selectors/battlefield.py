"""A planet's lane map with what stands on it."""

from dataclasses import dataclass
from functools import cached_property

from campaign.models import Structure
from campaign.selectors.modifiers import deity_experience
from campaign.selectors.survey import Survey
from core.maps import Site
from core.ruleset.tower_stats import TowerStats, tower_stats


@dataclass(frozen=True)
class Field:
    lane: int
    field: int
    site: int | None
    structure: Structure | None
    # How many working towers can hit a unit here.
    towers: int


class Battlefield:
    def __init__(self, survey: Survey) -> None:
        self.survey, self.rules, self.map = survey, survey.season.rules, survey.planet.map

    def tower(self, key: str, experience: int = 0) -> TowerStats:
        """A tower of this type, with the controlling clan's boons and research."""
        modifiers = [effect.modifier for effect in self.survey.effects.of_clan(self.survey.planet.clan_id)]
        return tower_stats(self.rules.battle, key, experience, self._boons, modifiers)

    def stats(self, structure: Structure) -> TowerStats | None:
        key = structure.type_in(self.rules).tower
        return self.tower(key, structure.experience) if key else None

    @cached_property
    def lanes(self) -> list[list[Field]]:
        """The fields between the two bases. Units on a base field are safe from towers."""
        sites = {(site.lane, site.field): number for number, site in enumerate(self.map.sites)}
        built = {structure.site: structure for structure in self.survey.structures if structure.site is not None}
        towers = [
            (self.map.sites[site], stats.range)
            for site, structure in built.items()
            if structure.working and (stats := self.stats(structure))
        ]

        def field(lane: int, number: int) -> Field:
            site = sites.get((lane, number))
            covering = sum(_distance(place, lane, number) <= reach for place, reach in towers)
            return Field(lane, number, site, None if site is None else built.get(site), covering)

        return [[field(lane, number) for number in range(1, self.map.length - 1)] for lane in range(self.map.lanes)]

    @cached_property
    def _boons(self) -> tuple[str, ...]:
        return self.rules.battle.earned_boons(deity_experience(self.survey.season, self.survey.planet.clan_id))


def _distance(site: Site, lane: int, field: int) -> int:
    return max(abs(site.lane - lane), abs(site.field - field))
