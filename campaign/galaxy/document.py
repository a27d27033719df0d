"""Our JSON. A draft is what a file says, and may leave things out; a `Galaxy` is complete."""

import json
import unicodedata
from typing import Annotated, Literal

from django.utils.translation import gettext as _
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StrictBool, StrictInt

from core.ruleset.maps import PlanetMap

MIN_PLANETS = 2
MAX_PLANETS = 5_000
MAX_LINKS = 50_000
LONGEST_NAME = 60


def _single_spaced(value: object) -> object:
    if value is None:
        return ""
    return unicodedata.normalize("NFC", " ".join(value.split())) if isinstance(value, str) else value


def _without_control_characters(name: str) -> str:
    if not name.isprintable() and any(unicodedata.category(letter) == "Cc" for letter in name):
        raise ValueError(_("a name cannot hold control characters"))
    return name


def _pair(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError(_("must be two planet ids, like [1, 2]"))
    return value


Name = Annotated[
    str, Field(max_length=LONGEST_NAME), BeforeValidator(_single_spaced), AfterValidator(_without_control_characters)
]
PlanetId = Annotated[StrictInt, Field(ge=0, lt=2**31)]
Coordinate = Annotated[float, Field(strict=True, ge=0, le=1, allow_inf_nan=False)]
Link = Annotated[tuple[PlanetId, PlanetId], BeforeValidator(_pair)]


class Document(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class GalaxyStructure(Document):
    type: str
    level: Annotated[StrictInt, Field(ge=1)] = 1
    site: Annotated[StrictInt, Field(ge=0)] | None = None


class PlanetOutline(Document):
    id: PlanetId
    name: Name = ""
    x: Coordinate
    y: Coordinate
    system: Name = ""
    moon_of: PlanetId | None = None
    external_map: Name = ""
    owner: Name = ""


class DraftPlanet(PlanetOutline):
    """What is None here, and an empty name, is dealt from the seed."""

    map: PlanetMap | None = None
    chickens: StrictBool | None = None
    structures: Annotated[list[GalaxyStructure], Field(fail_fast=True)] | None = None


class GalaxyPlanet(PlanetOutline):
    map: PlanetMap
    chickens: StrictBool
    structures: list[GalaxyStructure]


class Draft(Document):
    format: Literal[1] = 1
    planets: Annotated[list[DraftPlanet], Field(fail_fast=True)]
    links: Annotated[list[Link], Field(fail_fast=True)]


class Galaxy(Document):
    format: Literal[1] = 1
    planets: list[GalaxyPlanet]
    links: list[Link]


def galaxy_json(galaxy: Galaxy, *, ascii_only: bool = False) -> str:
    """The galaxy with one planet or link a line, so that it can be edited and compared."""
    entries = (planet.model_dump(exclude=None if planet.owner else {"owner"}) for planet in galaxy.planets)
    planets = ",\n".join(f"    {json.dumps(entry, ensure_ascii=ascii_only)}" for entry in entries)
    links = ",\n".join(f"    [{a}, {b}]" for a, b in galaxy.links)
    return f'{{\n  "format": {galaxy.format},\n  "planets": [\n{planets}\n  ],\n  "links": [\n{links}\n  ]\n}}\n'
