"""Recasting shadow influence: one pass from real influence, then one check of control."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from django.db.models import Max, QuerySet

from campaign.models import Asset, Influence, LedgerEntry, Planet
from campaign.rules.control import Stake
from campaign.rules.shadow import Source, cast_shadow, caster
from campaign.selectors.influence import rightful_control, stakes_by_planet
from campaign.selectors.links import link_pairs, with_neighbours, working_wormholes
from campaign.services.control import Cause, check_control
from clans.models import Player
from clans.selectors.memberships import clan_ids_by_player
from core.fast_queries.cached_sql import cached_sql
from core.fast_queries.rows import insert_rows, read_rows
from core.models import Season

_HOLDING = ("pk", "planet_id", "player_id", "points", "shadow", "clan_id", "planet__artefact")


class Survey(NamedTuple):
    """Where shadow or control was not as it should be, and what tells how the galaxy has moved on since."""

    unsettled: set[int]
    last_entry: int
    memberships: list[tuple[int, int]]


def survey_galaxy(season: Season) -> Survey:
    """The reading half of `recast_galaxy`, which needs no gate."""
    changed, emptied = _miscast(season, None)
    planets = list(Planet.objects.filter(season=season).only("clan", "owner", "artefact"))
    rightful = rightful_control(season, planets, stakes_by_planet(season))
    misruled = {planet.pk for planet in planets if rightful[planet.pk] != (planet.clan_id, planet.owner_id)}
    last_entry = LedgerEntry.objects.aggregate(last=Max("pk", default=0))["last"]
    return Survey({*misruled, *emptied.values(), *(planet for planet, _ in changed)}, last_entry, _memberships())


def recast_galaxy(season: Season, cause: Cause = Cause.SHADOW, survey: Survey | None = None) -> None:
    """After a survey, only what it found needs recasting, and wherever influence has moved since."""
    if survey is None or survey.memberships != _memberships():
        _recast(season, None)
        check_control(season, None, cause)
    else:
        moved = LedgerEntry.objects.filter(pk__gt=survey.last_entry, asset=Asset.INFLUENCE)
        _settle(season, survey.unsettled | with_neighbours(season, set(moved.values_list("planet", flat=True))), cause)


def recast_around(season: Season, planet: Planet, *more: Planet) -> None:
    """Recast on the planets and across their links, after a battle or a change to a wormhole."""
    planet_ids = {each.pk for each in (planet, *more)}
    neighbours = with_neighbours(season, planet_ids) - planet_ids
    _recast(season, planet_ids | neighbours)
    around = sorted(read_rows(Planet, pk__in=neighbours), key=lambda neighbour: neighbour.number)
    check_control(season, [planet, *more, *around], Cause.SHADOW)


def recast_on(season: Season, planet_ids: Collection[int], cause: Cause) -> None:
    """Recast on these planets and across their links, after real influence there has left its clan."""
    _settle(season, with_neighbours(season, planet_ids), cause)


def share_shadow(season: Season, by_planet: Mapping[int, int], heir_ids: Collection[int]) -> None:
    """Let a leaver's shadow stand for their clan mates until the next recast, so that it costs the clan no planet."""
    held = Influence.objects.filter(planet_id__in=by_planet, player_id__in=heir_ids)
    before = {(planet, heir): shadow for planet, heir, shadow in held.values_list("planet_id", "player_id", "shadow")}
    shares = {(planet, heir): shadow // len(heir_ids) for planet, shadow in by_planet.items() for heir in heir_ids}
    _store(season, {key: before.get(key, 0) + share for key, share in shares.items() if share})


def _settle(season: Season, targets: set[int], cause: Cause) -> None:
    _recast(season, targets)
    check_control(season, sorted(read_rows(Planet, pk__in=targets), key=lambda planet: planet.number), cause)


def _recast(season: Season, targets: Collection[int] | None) -> None:
    changed, emptied = _miscast(season, targets)
    if emptied:
        Influence.objects.filter(pk__in=emptied).delete()
    _store(season, changed)


def _miscast(season: Season, targets: Collection[int] | None) -> tuple[dict[tuple[int, int], int], dict[int, int]]:
    """The right shadow by planet and player where it is another, and by id the planets of rows with nothing left."""
    links = link_pairs(season, targets)
    origins = None if targets is None else {end for link in links for end in link}
    holdings = _all_holdings(season.pk) if targets is None else _holdings_on({*targets, *(origins or ())})
    cast = cast_shadow(links, working_wormholes(season, origins), _sources(season, holdings))
    present = [holding for holding in holdings if targets is None or holding[1] in targets]
    wanted = {key: points for key, points in cast.items() if targets is None or key[0] in targets}

    changed, emptied = {}, {}
    for pk, planet, player, points, shadow, *_ in present:
        new_shadow = wanted.pop((planet, player), 0)
        if not points and not new_shadow:
            emptied[pk] = planet
        elif new_shadow != shadow:
            changed[planet, player] = new_shadow
    return changed | wanted, emptied


def _sources(season: Season, holdings: Iterable[Any]) -> dict[int, Source]:
    rules, real = season.rules.influence, defaultdict(list)
    for _, planet, player, points, _, clan, artefact in holdings:
        if points:
            real[planet, rules.artefact_militia if artefact else rules.militia].append(Stake(player, clan, points))
    return {planet: source for (planet, militia), stakes in real.items() if (source := caster(stakes, militia))}


def _store(season: Season, shadows: dict[tuple[int, int], int]) -> None:
    if not shadows:
        return
    clans = clan_ids_by_player({player for _, player in shadows})
    rows = [
        Influence(season_id=season.pk, planet_id=planet, player_id=player, clan_id=clans[player], shadow=shadow)
        for (planet, player), shadow in sorted(shadows.items())
    ]
    insert_rows(rows, unique=["planet", "player"], renew=["shadow"])


@cached_sql
def _memberships() -> QuerySet[Any, Any]:
    return Player.objects.filter(clan__isnull=False).order_by("pk").values_list("pk", "clan_id")


@cached_sql
def _all_holdings(season_id: int) -> QuerySet[Any, Any]:
    return Influence.objects.filter(season=season_id).values_list(*_HOLDING)


@cached_sql
def _holdings_on(planet_ids: Collection[int]) -> QuerySet[Any, Any]:
    return Influence.objects.filter(planet__in=planet_ids).values_list(*_HOLDING)
