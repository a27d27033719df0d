"""What the scripts in static/js/editor/ draw."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

from django.utils.translation import get_language

from briefing.map.selectors.galaxy import describe_backdrop, describe_clans
from campaign.galaxy import Galaxy
from campaign.galaxy.battlefields import SITE_COUNTS
from campaign.selectors.galaxies import galaxy_of
from clans.selectors.clans import living_clans
from core.art import CLAN_COLOURS, EMBLEM_COUNT
from core.models import Season
from core.ruleset import Ruleset
from core.ruleset.structures import FIXTURES, Kind

Document = dict[str, Any]
_PLANET_KEYS = {"id", "name", "x", "y", "system", "moon_of", "owner", "external_map", "chickens", "structures"}


def season_map(season: Season, galaxy: Galaxy | None = None) -> Document:
    clans = describe_clans(living_clans().values_list("pk", flat=True))
    return _map(galaxy or galaxy_of(season), season.rules, clans, describe_backdrop(season))


def planned_map(galaxy: Galaxy, rules: Ruleset, tags: Mapping[str, str], backdrop: Document | None) -> Document:
    """`tags` names the factions, in the order in which those that are new will get their colours."""
    known = {clan["name"]: clan for clan in describe_clans(living_clans().values_list("pk", flat=True))}
    used = {clan["colour"] for clan in known.values()}
    colours = cycle(sorted(CLAN_COLOURS, key=lambda colour: colour in used))
    clans = [
        known.get(name)
        or {"id": -number, "name": name, "tag": tag, "colour": next(colours), "emblem": (number - 1) % EMBLEM_COUNT}
        for number, (name, tag) in enumerate(tags.items(), 1)
    ]
    return _map(galaxy, rules, clans, backdrop)


def _map(galaxy: Galaxy, rules: Ruleset, clans: list[Document], backdrop: Document | None) -> Document:
    return {
        "planets": [
            planet.model_dump(include=_PLANET_KEYS)
            | {"biome": planet.map.biome, "look": planet.map.look, "sites": len(planet.map.sites)}
            for planet in galaxy.planets
        ],
        "links": galaxy.links,
        "clans": clans,
        "backdrop": backdrop,
        "chickens": rules.chickens.enabled,
        "mostSites": max(SITE_COUNTS),
        "types": {
            key: {
                "name": type_.name.translated(get_language()),
                "kind": type_.kind,
                "limit": type_.limit,
                "needsSite": type_.needs_site,
                "incomes": [level.income for level in type_.levels[: None if rules.structures.enabled else 1]],
            }
            for key, type_ in rules.structure_types.items()
            if type_.kind != Kind.ARTEFACT or rules.galaxy.artefacts
            if rules.structures.enabled or type_.kind in FIXTURES
        },
    }
