"""The galaxy as everybody may see it, in plain values."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from operator import itemgetter
from typing import Any

from django.db.models import F, Sum

from campaign.galaxy.backdrop import Frame
from campaign.models import Backdrop, Fleet, Influence, Planet
from campaign.selectors.income import mine_incomes
from campaign.selectors.links import link_strengths
from campaign.selectors.structures import defence_by_planet
from clans.models import Clan, Player
from core.art import readable
from core.models import Season

Document = dict[str, Any]
PlanetIds = Collection[int] | None

LEADERS_SHOWN = 3
_COLUMNS = {
    "id": "pk",
    "name": "name",
    "x": "x",
    "y": "y",
    "clan": "clan_id",
    "owner": "owner_id",
    "system": "system",
    "moon_of": "moon_of_id",
    "biome": "map_document__biome",
    "look": "map_document__look",
    "artefact": "artefact",
    "chickens": "chickens",
    "battle": "battle_id",
}


def galaxy_document(season: Season) -> Document:
    planets = describe_planets(season)
    return {
        "season": season.pk,
        "planets": planets,
        "links": [{"a": a, "b": b, "strength": strength} for a, b, strength in link_strengths(season)],
        **describe_holders(planets),
        "backdrop": describe_backdrop(season),
    }


def describe_holders(planets: list[Document], known: Document | None = None) -> Document:
    """The clans and owners that the planets name. Those of a `known` galaxy are not read again."""
    clans = {planet["clan"] for planet in planets}
    clans.update(share["clan"] for planet in planets for share in (*planet["orbit"], *planet["leaders"]))
    holders = {}
    for part, ids, describe in (
        ("clans", clans, describe_clans),
        ("players", {planet["owner"] for planet in planets}, _describe_players),
    ):
        kept = [each for each in known[part] if each["id"] in ids] if known else []
        holders[part] = sorted(kept + describe(ids - {None, *(each["id"] for each in kept)}), key=itemgetter("id"))
    return holders


def _describe_players(player_ids: Iterable[int | None]) -> list[Document]:
    return [dict(row) for row in Player.objects.filter(pk__in=player_ids).values("id", "username")]


def describe_backdrop(season: Season) -> Document | None:
    backdrop = Backdrop.objects.filter(season=season).defer("webp").first()
    return {"url": backdrop.url} | {side: getattr(backdrop, side) for side in Frame._fields} if backdrop else None


def describe_planets(season: Season, planet_ids: PlanetIds = None) -> list[Document]:
    rows = Planet.objects.filter(season=season).order_by("pk")
    if planet_ids is not None:
        rows = rows.filter(pk__in=planet_ids)
    planets = [dict(zip(_COLUMNS, row, strict=True)) for row in rows.values_list(*_COLUMNS.values())]
    defence, income = defence_by_planet(season, planet_ids), income_by_planet(season, planet_ids)
    ships, influence = ships_by_planet(season, planet_ids), influence_by_planet(season, planet_ids)
    for planet in planets:
        pk = planet["id"]
        planet["defence"], planet["income"] = defence.get(pk, 0), income[pk]
        planet["orbit"] = [{"clan": clan, "ships": count} for clan, count in ships[pk].most_common()]
        planet["leaders"] = [{"clan": clan, "total": total} for clan, total in influence[pk].most_common(LEADERS_SHOWN)]
    return planets


def describe_clans(clan_ids: Iterable[int | None]) -> list[Document]:
    return [
        {"id": clan.pk, "name": clan.name, "tag": clan.tag, "colour": readable(clan.colour), "emblem": clan.emblem}
        | {"icon": clan.icon_url or None}
        for clan in Clan.objects.filter(pk__in=set(clan_ids)).order_by("pk")
    ]


def income_by_planet(season: Season, planet_ids: PlanetIds = None) -> Counter[int]:
    return Counter({mine.planet_id: mine.credits.value for mine in mine_incomes(season, planet_ids)})


def ships_by_planet(season: Season, planet_ids: PlanetIds = None) -> dict[int, Counter[int]]:
    """Each clan's ships in orbit."""
    return _clan_sums(Fleet, Sum("ships"), season, planet_ids)


def influence_by_planet(season: Season, planet_ids: PlanetIds = None) -> dict[int, Counter[int]]:
    """Each clan's real and shadow influence."""
    return _clan_sums(Influence, Sum(F("points") + F("shadow")), season, planet_ids)


def _clan_sums(
    model: type[Fleet | Influence], amount: Sum, season: Season, planet_ids: PlanetIds
) -> dict[int, Counter[int]]:
    rows = model.objects.filter(**{"season": season} if planet_ids is None else {"planet_id__in": planet_ids})
    sums: dict[int, Counter[int]] = defaultdict(Counter)
    for planet, clan, total in rows.values_list("planet_id", "clan_id").annotate(sum=amount).order_by("clan_id"):
        if clan and total:
            sums[planet][clan] = int(total)
    return sums
