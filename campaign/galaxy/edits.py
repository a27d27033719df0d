"""What the editor changed in a galaxy, and the galaxy that results. No database."""

from typing import Annotated, Any

from django.utils.translation import gettext as _
from pydantic import Field, StrictBool, StrictInt

from campaign.galaxy.backdrop import Frame
from campaign.galaxy.battlefields import MapDealer, seated, sites_needed
from campaign.galaxy.document import MAX_LINKS, MAX_PLANETS, Document, Galaxy, GalaxyPlanet, GalaxyStructure, Name
from campaign.galaxy.geometry import Fit
from campaign.galaxy.names import fresh_names
from campaign.galaxy.reading import checked_draft
from core.actions.switches import require_enabled
from core.chance import stream
from core.files import FileError
from core.ruleset import Ruleset
from core.ruleset.campaign import FEWEST_ARTEFACTS
from core.ruleset.structures import FIXTURES, Kind

MARGIN = 0.04
DECIMALS = 6

Distance = Annotated[float, Field(ge=-1000, le=1000, allow_inf_nan=False)]
Length = Annotated[float, Field(ge=1e-6, le=1000, allow_inf_nan=False)]
Links = Annotated[list[tuple[StrictInt, StrictInt]], Field(max_length=MAX_LINKS)]


class EditedPlanet(Document):
    """A new one has a negative id. It may lie outside the unit square."""

    id: StrictInt
    name: Name
    x: Distance
    y: Distance
    owner: Name = ""
    external_map: Name = ""
    chickens: StrictBool = False
    structures: Annotated[list[GalaxyStructure], Field(max_length=50)] = []


class Edits(Document):
    planets: Annotated[list[EditedPlanet], Field(max_length=MAX_PLANETS)] = []
    removed: Annotated[list[StrictInt], Field(max_length=MAX_PLANETS)] = []
    linked: Links = []
    unlinked: Links = []
    # Where the backdrop lies, as in `Frame`. None removes it.
    frame: tuple[Distance, Distance, Length, Length] | None = None


def edited(galaxy: Galaxy, edits: Edits, *, seed: int, rules: Ruleset) -> tuple[Galaxy, Frame | None]:
    """The result, which passes as a galaxy file, and the backdrop's place in it. Raises `FileError`."""
    planets, links = _laid_over(galaxy, edits)
    places = [complex(planet["x"], planet["y"]) for planet in planets]
    outside = any(not (0 <= place.real <= 1 and 0 <= place.imag <= 1) for place in places)
    fit = Fit.around(places, MARGIN) if outside else Fit()
    for planet, place in zip(planets, map(fit, places), strict=True) if outside else ():
        planet["x"], planet["y"] = round(place.real, DECIMALS), round(place.imag, DECIMALS)
    draft = checked_draft({"planets": planets, "links": links}, rules)

    chance = stream(seed, "edited planets")
    maps = MapDealer(planet.map for planet in galaxy.planets)
    names = fresh_names(chance, taken=[planet.name for planet in draft.planets])
    finished = []
    for each in draft.planets:
        own = each.structures or []
        if each.chickens:
            require_enabled(rules, "chickens")
        if any(part.type not in FIXTURES or part.level > 1 for part in own):
            require_enabled(rules, "structures")
        planet_map = each.map or maps.deal(chance, moon=False, least_sites=sites_needed(own, rules))
        dealt = {
            "name": each.name or next(names),
            "map": planet_map,
            "structures": seated(own, planet_map, chance, rules),
        }
        finished.append(GalaxyPlanet.model_validate(dict(each) | dealt))
    result = Galaxy(planets=finished, links=draft.links)
    _check_artefacts(_artefacts(galaxy), _artefacts(result), rules)
    if edits.frame is None:
        return result, None
    left, top, width, height = edits.frame
    corner = fit(complex(left, top))
    return result, Frame(corner.real, corner.imag, width * fit.scale, height * fit.scale)


def _laid_over(galaxy: Galaxy, edits: Edits) -> tuple[list[dict[str, Any]], list[tuple[int, int]]]:
    planets = {planet.id: dict(planet) for planet in galaxy.planets}
    new = [planet.id for planet in edits.planets if planet.id not in planets]
    ids = {given: number for number, given in enumerate(new, max(planets) + 1)}
    for planet in edits.planets:
        number = ids.get(planet.id, planet.id)
        planets[number] = planets.get(number, {}) | dict(planet) | {"id": number}
    gone = set(edits.removed)
    kept = [planet for number, planet in planets.items() if number not in gone]
    for moon in kept:
        if moon.get("moon_of") in gone:
            moon["moon_of"] = None

    def pairs(links: list[tuple[int, int]]) -> set[tuple[int, int]]:
        ends = ((ids.get(a, a), ids.get(b, b)) for a, b in links)
        return {(min(pair), max(pair)) for pair in ends if gone.isdisjoint(pair)}

    return kept, sorted(pairs(galaxy.links) - pairs(edits.unlinked) | pairs(edits.linked))


def _artefacts(galaxy: Galaxy) -> int:
    return sum(structure.type == Kind.ARTEFACT for planet in galaxy.planets for structure in planet.structures)


def _check_artefacts(before: int, after: int, rules: Ruleset) -> None:
    if after and not rules.galaxy.artefacts:
        raise FileError(_("This season has no artefacts."))
    if after < min(before, FEWEST_ARTEFACTS):
        message = _("A galaxy has at least %(least)s artefacts. Add one elsewhere first.")
        raise FileError(message % {"least": FEWEST_ARTEFACTS})
