"""Turning a galaxy document into a season's rows."""

from campaign.galaxy import Galaxy
from campaign.models import Link, Planet, Structure
from core.models import Season
from core.ruleset.structures import Kind


def store_galaxy(season: Season, galaxy: Galaxy) -> None:
    planets = {
        source.id: Planet(
            season=season,
            number=number,
            name=source.name,
            x=source.x,
            y=source.y,
            system=source.system,
            map_document=source.map.model_dump(mode="json"),
            external_map=source.external_map,
            artefact=any(structure.type == Kind.ARTEFACT for structure in source.structures),
            chickens=source.chickens,
        )
        for number, source in enumerate(galaxy.planets, start=1)
    }
    Planet.objects.bulk_create(planets.values())
    for source in galaxy.planets:
        planets[source.id].moon_of = None if source.moon_of is None else planets[source.moon_of]
    Planet.objects.bulk_update([moon for moon in planets.values() if moon.is_moon], ["moon_of"], batch_size=200)

    pairs = sorted({tuple(sorted((planets[a].pk, planets[b].pk))) for a, b in galaxy.links})
    Link.objects.bulk_create(Link(season=season, a_id=a, b_id=b) for a, b in pairs)
    types = season.rules.structure_types
    Structure.objects.bulk_create(
        Structure(
            season=season,
            planet=planets[source.id],
            type=structure.type,
            kind=types[structure.type].kind,
            level=structure.level,
            site=structure.site,
        )
        for source in galaxy.planets
        for structure in source.structures
    )
