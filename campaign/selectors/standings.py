"""Ladders of clans and players, and how the clans did over the turns."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, F, Q, Sum

from campaign.models import ControlChange, Influence, Standing, Wallet
from campaign.selectors.influence import influence_by_clan, planets_by_clan, planets_by_owner
from clans.models import Clan, Player
from core.models import Season

PLAYER_ORDERS = ("influence", "planets", "rating", "xp")
CHART_POINTS = 120


@dataclass(frozen=True)
class ClanRung:
    place: int
    clan: Clan
    planets: int
    influence: int
    income: int


class PlayerRung(NamedTuple):
    player_id: int
    clan_id: int | None
    influence: int
    planets: int
    rating: int
    xp: int


def clan_ladder(season: Season) -> list[ClanRung]:
    """Most planets first, then most influence, then the older. Income is what the last turn paid."""
    planets, influence = planets_by_clan(season), influence_by_clan(season)
    income = Counter(dict(Standing.objects.filter(season=season, turn=season.turn).values_list("clan_id", "income")))
    landless = Q(pk__in=list(income)) if season.status == Season.Status.ENDED else Q(dissolved_at=None)
    taking_part = Q(pk__in={*planets, *influence}) | landless
    clans = sorted(Clan.objects.filter(taking_part), key=lambda c: (-planets[c.pk], -influence[c.pk], c.pk))
    return [
        ClanRung(place, clan, planets[clan.pk], influence[clan.pk], income[clan.pk])
        for place, clan in enumerate(clans, start=1)
    ]


def player_ladder(season: Season | None, order: str) -> list[PlayerRung]:
    """Plain rows, so that a page loads only the players it shows. Rating and XP are today's."""
    players = Player.objects.filter(is_active=True)
    ended = season is not None and season.status == Season.Status.ENDED
    if ended:
        players = Player.objects.filter(
            Q(pk__in=Wallet.objects.filter(season=season).values("player"))
            | Q(pk__in=Influence.objects.filter(season=season).values("player"))
        )
    planets = planets_by_owner(season) if season else Counter()
    holdings = Influence.objects.filter(season=season).values_list("player_id")
    held = {player: int(total) for player, total in holdings.annotate(sum=Sum(F("points") + F("shadow")))}
    kept = dict(season.members.values_list("player_id", "clan_id")) if season and ended else {}
    rungs = []
    for player, present_clan, rating, xp in players.values_list("pk", "clan_id", "rating", "xp"):
        clan = kept.get(player) if ended else present_clan
        rungs.append(PlayerRung(player, clan, held.get(player, 0), planets[player], rating, xp))
    return sorted(rungs, key=lambda rung: (-getattr(rung, order), -rung.influence, -rung.xp, rung.player_id))


def wealth_is_public(season: Season) -> bool:
    """A clan's credits are its secret, unless they can win the season or it is over."""
    return season.rules.victory.wealth.enabled or season.status == Season.Status.ENDED


def sampled_standings(season: Season, clan_ids: Sequence[int]) -> list[Standing]:
    """These clans' records at evenly spaced turns, ending with the latest."""
    step = max(1, math.ceil(season.turn / CHART_POINTS))
    turns = {*range(step, season.turn, step), season.turn}
    rows = Standing.objects.filter(season=season, turn__in=turns, clan_id__in=clan_ids).order_by("turn")
    return with_battles_counted(season, list(rows))


def with_battles_counted(season: Season, standings: list[Standing]) -> list[Standing]:
    """Give each `planets_at_end`: those held when the turn was over, as the timelapse and the map's picture count them.

    A standing is recorded when its turn falls, before that turn's battles are decided.
    """
    changes = ControlChange.objects.filter(season=season, turn__lte=max((row.turn for row in standings), default=0))
    counted = changes.values_list("turn", "clan_id", "former_clan_id").annotate(Count("pk")).order_by("-turn")
    pending = list(counted) if standings else []
    held: Counter[int | None] = Counter()
    for standing in sorted(standings, key=lambda row: row.turn):
        while pending and pending[-1][0] <= standing.turn:
            _turn, winner, loser, planets = pending.pop()
            held[winner] += planets
            held[loser] -= planets
        setattr(standing, "planets_at_end", held[standing.clan_id])  # noqa: B010
    return standings
