"""What must hold across a draft's planets and links, and between it and the ruleset."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from django.utils.translation import gettext as _

from campaign.galaxy.battlefields import SITE_COUNTS, sites_needed
from campaign.galaxy.document import MAX_LINKS, MAX_PLANETS, MIN_PLANETS, Draft, DraftPlanet, GalaxyStructure
from campaign.galaxy.web import Web
from core.files.errors import FileError, excerpt, with_suggestion
from core.ruleset import Ruleset
from core.ruleset.maps import PlanetMap

PLANETS_NAMED_IN_AN_ISLAND = 5
MISTAKES_A_PLANET = 5


def planet_place(planet_id: int, name: str) -> str:
    place = _("planet %(id)s") % {"id": excerpt(str(planet_id))}
    return f"{place} ({excerpt(name)})" if name else place


def link_place(index: int) -> str:
    return _("link %(number)d") % {"number": index + 1}


def check_counts(*, planets: int, links: int) -> None:
    if planets > MAX_PLANETS:
        raise FileError(_("the file has more than the limit of %(limit)s planets") % {"limit": f"{MAX_PLANETS:,}"})
    if links > MAX_LINKS:
        raise FileError(_("the file has more than the limit of %(limit)s links") % {"limit": f"{MAX_LINKS:,}"})


def check_draft(draft: Draft, rules: Ruleset) -> None:
    planets = _by_id(draft.planets)
    _check_links(draft, planets)
    if len(planets) < MIN_PLANETS:
        cause = _("a galaxy needs at least %(least)d planets, and the file has %(count)d")
        raise FileError(cause % {"least": MIN_PLANETS, "count": len(planets)})
    _check_one_web(draft, planets)
    _check_maps_differ(draft.planets)
    for planet in draft.planets:
        _check_moon(planet, planets)
        for cause in structure_mistakes(planet, rules):
            raise _mistake(planet, cause)


def structure_mistakes(planet: DraftPlanet, rules: Ruleset) -> list[str]:
    causes = (cause for structure in planet.structures or () for cause in _type_mistakes(structure, rules))
    return list(islice(causes, MISTAKES_A_PLANET)) or list(dict.fromkeys(_room_mistakes(planet, rules)))


def _mistake(planet: DraftPlanet, cause: str) -> FileError:
    return FileError(cause, place=planet_place(planet.id, planet.name))


def _by_id(planets: list[DraftPlanet]) -> dict[int, DraftPlanet]:
    entries: dict[int, int] = {}
    for entry, planet in enumerate(planets, 1):
        if entries.setdefault(planet.id, entry) != entry:
            cause = _("duplicate id: entries %(first)d and %(second)d of the planets both have the id %(id)d")
            raise _mistake(planet, cause % {"first": entries[planet.id], "second": entry, "id": planet.id})
    return {planet.id: planet for planet in planets}


def _check_links(draft: Draft, planets: dict[int, DraftPlanet]) -> None:
    for number, (a, b) in enumerate(draft.links, 1):
        for end in (a, b):
            if end not in planets:
                cause = _("link %(number)d names planet %(id)d, which is not in the file")
                raise FileError(cause % {"number": number, "id": end})
        if a == b:
            raise FileError(_("link %(number)d joins planet %(id)d to itself") % {"number": number, "id": a})


def _check_one_web(draft: Draft, planets: dict[int, DraftPlanet]) -> None:
    islands = Web(draft.links).islands(planets)
    if len(islands) > 1:
        island = islands[-1]
        named = [planet_place(each, planets[each].name) for each in island[:PLANETS_NAMED_IN_AN_ISLAND]]
        listed = ", ".join(named if len(named) == len(island) else [*named, "…"])
        cause = _("the galaxy falls into %(count)d islands: no link connects %(planets)s to the rest")
        raise FileError(cause % {"count": len(islands), "planets": listed})


def _check_maps_differ(planets: list[DraftPlanet]) -> None:
    holders: dict[PlanetMap, int] = {}
    for planet in planets:
        if planet.map and holders.setdefault(planet.map, planet.id) != planet.id:
            cause = _("its map is the same as that of planet %(id)d; change it, or leave it out to have one dealt")
            raise _mistake(planet, cause % {"id": holders[planet.map]})


def _check_moon(moon: DraftPlanet, planets: dict[int, DraftPlanet]) -> None:
    if moon.moon_of is None:
        return
    if moon.moon_of not in planets:
        raise _mistake(moon, _("`moon_of` names planet %(id)d, which is not in the file") % {"id": moon.moon_of})
    if planets[moon.moon_of].moon_of is not None:
        raise _mistake(moon, _("`moon_of` names planet %(id)d, which is a moon itself") % {"id": moon.moon_of})


def _type_mistakes(structure: GalaxyStructure, rules: Ruleset) -> Iterator[str]:
    type_ = rules.structure_types.get(structure.type)
    if type_ is None:
        cause = _("unknown structure type `%(type)s`") % {"type": excerpt(structure.type)}
        yield with_suggestion(cause, structure.type, rules.structure_types)
        return
    if structure.level > len(type_.levels):
        cause = _("`%(type)s` has no level %(level)s; its highest is %(highest)d")
        facts = {"type": structure.type, "level": excerpt(str(structure.level)), "highest": len(type_.levels)}
        yield cause % facts
    if structure.site is not None and not type_.needs_site:
        yield _("`%(type)s` stands on no site; leave `site` out") % {"type": structure.type}


def _room_mistakes(planet: DraftPlanet, rules: Ruleset) -> Iterator[str]:
    structures = planet.structures or []
    types = [rules.structure_types[structure.type] for structure in structures]
    counts = Counter(type_.kind for type_ in types)
    for type_ in types:
        if counts[type_.kind] > type_.limit:
            cause = _("it has %(count)d structures of the kind `%(kind)s`, and the limit is %(limit)d")
            yield cause % {"count": counts[type_.kind], "kind": type_.kind, "limit": type_.limit}
    needed, room = sites_needed(structures, rules), len(planet.map.sites) if planet.map else max(SITE_COUNTS)
    if needed > room:
        cause = _("its structures and wormhole need %(needed)s sites, counted from site 0, but its map has %(room)d")
        yield cause % {"needed": excerpt(str(needed)), "room": room}
    for site, count in Counter(structure.site for structure in structures).items():
        if site is not None and count > 1:
            yield _("more than one structure stands on site %(site)d") % {"site": site}
