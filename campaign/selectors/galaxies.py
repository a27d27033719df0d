"""A season's rows as a galaxy document again."""

from collections import defaultdict
from typing import Any

from campaign.galaxy import Galaxy
from campaign.models import Home, Planet, Structure
from campaign.selectors.links import link_pairs
from core.models import Season


def galaxy_values(season: Season) -> dict[str, Any]:
    """The galaxy as it stands now, not yet validated. A planet's id is its number."""
    structures = defaultdict(list)
    standing = Structure.objects.filter(season=season).order_by("pk")
    for planet_id, type_, level, site in standing.values_list("planet_id", "type", "level", "site"):
        structures[planet_id].append({"type": type_, "level": level, "site": site})
    planets = list(Planet.objects.filter(season=season).order_by("number"))
    numbers: dict[int | None, int] = {planet.pk: planet.number for planet in planets}
    owners = dict(Home.objects.filter(season=season).values_list("planet_id", "clan__name"))
    return {
        "planets": [
            {
                "id": planet.number,
                "name": planet.name,
                "x": planet.x,
                "y": planet.y,
                "system": planet.system,
                "moon_of": numbers.get(planet.moon_of_id),
                "external_map": planet.external_map,
                "owner": owners.get(planet.pk, ""),
                "map": planet.map_document,
                "chickens": planet.chickens,
                "structures": structures[planet.pk],
            }
            for planet in planets
        ],
        "links": [(numbers[a], numbers[b]) for a, b in link_pairs(season)],
    }


def galaxy_of(season: Season) -> Galaxy:
    return Galaxy.model_validate(galaxy_values(season))
