"""Who holds which planets when a planned season starts. No database."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaign.galaxy import Galaxy
from campaign.galaxy.checks import planet_place
from campaign.galaxy.homes import deal_homes
from clans.services.factions import MOST_FACTIONS, Faction
from clans.texts import clean_name
from core.actions.refusals import refusal_of
from core.files.errors import FileError, Mistakes, Suggestions, excerpt
from core.ruleset import Ruleset
from core.text.names import name_key


class Owners(NamedTuple):
    """Each owner in the galaxy is the name of one of the factions, or an `ai_owner`."""

    galaxy: Galaxy
    factions: tuple[Faction, ...]
    warnings: list[str]


def ai_owner(index: int) -> str:
    """Stands for an AI clan, which gets its name only when the season is created."""
    return f"[AI {index + 1}]"


def settle_owners(
    galaxy: Galaxy,
    *,
    factions: Sequence[Faction],
    clans: Sequence[Faction],
    ai_clans: int,
    homes: int,
    seed: int,
    rules: Ruleset,
) -> Owners:
    """Match the file's owners, or if it has none deal `homes` planets each. Raises `FileError`.

    `factions` are those that the organiser named, and `clans` those that the site has already.
    """
    if not any(planet.owner for planet in galaxy.planets):
        sides = tuple(factions or clans) if homes else tuple(factions)
        if homes:
            names = [*(side.name for side in sides), *map(ai_owner, range(ai_clans))]
            galaxy = deal_homes(galaxy, names, planets_each=homes, seed=seed, rules=rules)
        return Owners(galaxy, sides, [])
    by_owner = _matched(galaxy, factions, clans)
    planets = [
        planet.model_copy(update={"owner": by_owner[planet.owner].name}) if planet.owner else planet
        for planet in galaxy.planets
    ]
    owning = dict.fromkeys(by_owner.values())
    homeless = ", ".join(faction.name for faction in factions if faction not in owning)
    warnings = [_("These factions start without a planet: %(names)s.") % {"names": homeless}] if homeless else []
    return Owners(Galaxy(planets=planets, links=galaxy.links), tuple(dict.fromkeys(factions) | owning), warnings)


def _matched(galaxy: Galaxy, factions: Sequence[Faction], clans: Sequence[Faction]) -> dict[str, Faction]:
    """By name or tag. An unknown owner is a new faction, unless the organiser has named the factions."""
    every = (*clans, *factions)
    known = {name_key(each.tag): each for each in every if each.tag} | {name_key(each.name): each for each in every}
    matched, mistakes, suggestions = {}, [], Suggestions(each.name for each in every)
    for planet in (planet for planet in galaxy.planets if planet.owner):
        key, place = name_key(planet.owner), f"{planet_place(planet.id, planet.name)}, `owner`"
        if key not in known and factions:
            cause = _("`%(name)s` is none of the factions") % {"name": excerpt(planet.owner)}
            mistakes.append(f"{place}: {suggestions.add_to(cause, planet.owner)}")
        elif refusal := key not in known and refusal_of(clean_name, planet.owner):
            mistakes.append(f"{place}: {refusal}")
        else:
            matched[planet.owner] = known.setdefault(key, Faction(planet.owner))
    if mistakes:
        raise Mistakes(mistakes)
    if len(set(matched.values())) > MOST_FACTIONS:
        raise FileError(_("a season has at most %(most)s factions") % {"most": MOST_FACTIONS})
    return matched
