"""A planet's lane map with what stands on it."""

from dataclasses import dataclass
from functools import cached_property

from campaign.models import Structure
from campaign.selectors.modifiers import deity_experience
from campaign.selectors.planet_details import PlanetDetails
from core.ruleset.maps import board_distance
from core.ruleset.tower_stats import TowerStats, tower_stats


@dataclass(frozen=True)
class Field:
    lane: int
    field: int
    site: int | None
    structure: Structure | None
    # How many working towers can hit a unit here.
    towers: int
    # To each of the map's sites, for the preview of a tower's range.
    distances: list[int]


class Battlefield:
    def __init__(self, planet_details: PlanetDetails) -> None:
        self.planet_details = planet_details
        self.rules, self.map = planet_details.season.rules, planet_details.planet.map

    def tower(self, key: str, experience: int = 0) -> TowerStats:
        """A tower of this type, with the controlling clan's boons and research."""
        modifiers = [
            effect.modifier for effect in self.planet_details.effects.of_clan(self.planet_details.planet.clan_id)
        ]
        return tower_stats(self.rules.battle, key, experience, self._boons, modifiers)

    def stats(self, structure: Structure) -> TowerStats | None:
        key = structure.type_in(self.rules).tower
        return self.tower(key, structure.experience) if key else None

    @cached_property
    def lanes(self) -> list[list[Field]]:
        """The fields between the two bases. Units on a base field are safe from towers."""
        sites = {(site.lane, site.field): number for number, site in enumerate(self.map.sites)}
        built = {
            structure.site: structure for structure in self.planet_details.structures if structure.site is not None
        }
        towers = [
            (site, stats.range)
            for site, structure in built.items()
            if structure.working and (stats := self.stats(structure))
        ]

        def field(lane: int, number: int) -> Field:
            site = sites.get((lane, number))
            distances = [board_distance(place.lane - lane, place.field - number) for place in self.map.sites]
            covering = sum(distances[place] <= reach for place, reach in towers)
            return Field(lane, number, site, None if site is None else built.get(site), covering, distances)

        return [[field(lane, number) for number in range(1, self.map.length - 1)] for lane in range(self.map.lanes)]

    @cached_property
    def _boons(self) -> tuple[str, ...]:
        return self.rules.battle.earned_boons(
            deity_experience(self.planet_details.season, self.planet_details.planet.clan_id)
        )
