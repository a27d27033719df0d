"""The map's table twin: which planets to list, and their rows."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from briefing.map.selectors.contest import Share
from briefing.map.selectors.galaxy import income_by_planet, influence_by_planet, ships_by_planet
from campaign.models import Planet
from campaign.selectors.links import link_strengths
from campaign.selectors.structures import defence_by_planet
from clans.models import Clan
from core.models import Season
from core.text.names import name_key

# What a search looks through; the first three can be sorted by.
_TEXTS = {"name": "name", "clan": "clan__name", "owner": "owner__username", "tag": "clan__tag", "system": "system"}
_FIGURES: dict[str, Callable[[Season], Mapping[int, int]]] = {
    "influence": lambda season: {pk: max(totals.values()) for pk, totals in influence_by_planet(season).items()},
    "ships": lambda season: {pk: ships.total() for pk, ships in ships_by_planet(season).items()},
    "defence": defence_by_planet,
    "income": income_by_planet,
}


class Route(NamedTuple):
    planet: Planet
    strength: float


class Row(NamedTuple):
    planet: Planet
    leader: Share | None
    fleets: list[Share]
    defence: int
    income: int
    routes: list[Route]


def find_planets(season: Season, *, query: str, column: str, descending: bool) -> list[int]:
    """Ids in order. Text is compared here, since the two databases fold letter case differently."""
    wanted = name_key(query)
    searched = list(_TEXTS) if wanted else list({"name", column} & set(_TEXTS))
    rows = Planet.objects.filter(season=season).order_by("number").values_list("pk", *(_TEXTS[key] for key in searched))
    texts = {pk: dict(zip(searched, (name_key(value or "") for value in values), strict=True)) for pk, *values in rows}
    found = [pk for pk, own in texts.items() if any(wanted in text for text in own.values())]
    found.sort(key=lambda pk: texts[pk]["name"])
    if column in _FIGURES:
        figures = _FIGURES[column](season)
        return sorted(found, key=lambda pk: figures.get(pk, 0), reverse=descending)
    found.sort(key=lambda pk: texts[pk][column], reverse=descending)
    return sorted(found, key=lambda pk: not texts[pk][column])


def table_rows(season: Season, planet_ids: Sequence[int]) -> list[Row]:
    links = link_strengths(season, planet_ids)
    planets = Planet.objects.select_related("clan", "owner").in_bulk(
        {*planet_ids, *(end for a, b, _ in links for end in (a, b))}
    )
    influence, ships = influence_by_planet(season, planet_ids), ships_by_planet(season, planet_ids)
    defence, income = defence_by_planet(season, planet_ids), income_by_planet(season, planet_ids)
    clans = Clan.objects.in_bulk({clan for amounts in (*influence.values(), *ships.values()) for clan in amounts})

    def shares(amounts: Counter[int]) -> list[Share]:
        return [Share(clans[clan], held) for clan, held in amounts.most_common()]

    return [
        Row(
            planet=planets[pk],
            leader=next(iter(shares(influence[pk])), None),
            fleets=shares(ships[pk]),
            defence=defence.get(pk, 0),
            income=income[pk],
            routes=[Route(planets[b if a == pk else a], strength) for a, b, strength in links if pk in (a, b)],
        )
        for pk in planet_ids
    ]
