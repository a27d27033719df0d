"""Turning a galaxy document into a season's rows."""

from collections.abc import Iterable, Mapping
from typing import Any

from campaign.galaxy import Galaxy, GalaxyPlanet
from campaign.models import Home, Link, Planet, Structure
from clans.models import Clan
from core.models import Season
from core.ruleset.structures import Kind


def store_galaxy(season: Season, galaxy: Galaxy) -> None:
    """Planets are numbered in their order. Owners are left to `store_homes`, since their clans may not exist yet."""
    planets = {
        source.id: Planet(season=season, number=number, **planet_fields(source))
        for number, source in enumerate(galaxy.planets, start=1)
    }
    Planet.objects.bulk_create(planets.values())
    for source in galaxy.planets:
        planets[source.id].moon_of = None if source.moon_of is None else planets[source.moon_of]
    Planet.objects.bulk_update([moon for moon in planets.values() if moon.is_moon], ["moon_of"], batch_size=200)

    pairs = sorted({tuple(sorted((planets[a].pk, planets[b].pk))) for a, b in galaxy.links})
    Link.objects.bulk_create(Link(season=season, a_id=a, b_id=b) for a, b in pairs)
    store_structures(season, galaxy.planets, {source: planet.pk for source, planet in planets.items()})


def planet_fields(source: GalaxyPlanet) -> dict[str, Any]:
    return {
        "name": source.name,
        "x": source.x,
        "y": source.y,
        "system": source.system,
        "map_document": source.map.model_dump(mode="json"),
        "external_map": source.external_map,
        "artefact": any(structure.type == Kind.ARTEFACT for structure in source.structures),
        "chickens": source.chickens,
    }


def store_structures(season: Season, sources: Iterable[GalaxyPlanet], planet_ids: Mapping[int, int]) -> None:
    """`planet_ids` gives the row for each id in the document."""
    types = season.rules.structure_types
    Structure.objects.bulk_create(
        Structure(
            season=season,
            planet_id=planet_ids[source.id],
            type=structure.type,
            kind=types[structure.type].kind,
            level=structure.level,
            site=structure.site,
        )
        for source in sources
        for structure in source.structures
    )


def store_homes(season: Season, clans_by_planet: Mapping[int, Clan]) -> None:
    Home.objects.bulk_create(Home(season=season, planet_id=pk, clan=clan) for pk, clan in clans_by_planet.items())
