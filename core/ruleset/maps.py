"""A planet's battlefield."""

from typing import Annotated, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, StrictInt, model_validator

from core.ruleset.mistakes import Mistake, gettext_noop

Biome = Literal["terran", "ocean", "desert", "ice", "lava", "jungle", "barren", "toxic"]
BIOMES: tuple[Biome, ...] = get_args(Biome)
MOST_LANES = 5


class Site(BaseModel):
    """Room for one structure, beside a field."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    lane: Annotated[StrictInt, Field(ge=0)]
    field: Annotated[StrictInt, Field(ge=0)]


class PlanetMap(BaseModel):
    """Lanes, fields, a look and sites. A structure names its site by its index in `sites`."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    lanes: Annotated[StrictInt, Field(ge=3, le=MOST_LANES)]
    length: Annotated[StrictInt, Field(ge=8, le=12)]
    biome: Biome
    look: Annotated[StrictInt, Field(ge=0, lt=2**31, description="Seeds the planet's and the terrain's art.")]
    sites: Annotated[tuple[Site, ...], Field(min_length=1)]

    @model_validator(mode="after")
    def _sites_lie_in_the_defenders_half(self) -> Self:
        for site in self.sites:
            if site.lane >= self.lanes or site.field not in site_fields(self.length):
                raise Mistake(
                    gettext_noop("the site at lane %(lane)s, field %(field)s is not in the defender's half"),
                    lane=site.lane,
                    field=site.field,
                )
        if len(set(self.sites)) != len(self.sites):
            raise Mistake(gettext_noop("two sites lie beside the same field"))
        return self


def site_fields(length: int) -> range:
    """The fields that may have a site: the defender's half, without the base field."""
    return range((length + 1) // 2, length - 1)


def board_distance(lanes_apart: int, fields_apart: int) -> int:
    """The distance across lanes, for towers' range and for captures."""
    return max(abs(lanes_apart), abs(fields_apart))
