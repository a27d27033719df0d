"""A galaxy from a seed."""

from itertools import islice

from django.utils.translation import gettext as _

from campaign.galaxy.document import MAX_PLANETS, Draft, DraftPlanet, Galaxy
from campaign.galaxy.geometry import fitted
from campaign.galaxy.layout import lay_out
from campaign.galaxy.linking import link
from campaign.galaxy.names import fresh_names
from campaign.galaxy.random_defaults import complete
from core.chance import stream
from core.files import FileError
from core.ruleset import Ruleset

MIN_GENERATED_PLANETS = 5
MARGIN = 0.04
DECIMALS = 5


def generate_galaxy(*, planets: int, seed: int, rules: Ruleset) -> Galaxy:
    """Exactly that many planets, moons included, with ids from 1. Raises `FileError` for a number out of range."""
    if not MIN_GENERATED_PLANETS <= planets <= MAX_PLANETS:
        cause = _("a generated galaxy has from %(least)d to %(most)s planets, not %(count)d")
        raise FileError(cause % {"least": MIN_GENERATED_PLANETS, "most": f"{MAX_PLANETS:,}", "count": planets})
    bodies = lay_out(planets, stream(seed, "layout"))
    places = fitted([body.place for body in bodies], MARGIN)
    systems = list(islice(fresh_names(stream(seed, "system names")), bodies[-1].system + 1))
    draft = Draft(
        planets=[
            DraftPlanet(
                id=number,
                x=round(place.real, DECIMALS),
                y=round(place.imag, DECIMALS),
                system=systems[body.system],
                moon_of=None if body.moon_of is None else body.moon_of + 1,
            )
            for number, (body, place) in enumerate(zip(bodies, places, strict=True), 1)
        ],
        links=[(a + 1, b + 1) for a, b in link(bodies, stream(seed, "links"))],
    )
    return complete(draft, seed=seed, rules=rules)
