"""A season's standings, battles and rosters as tables."""

from collections.abc import Callable, Iterator
from datetime import datetime

from django.db.models import Prefetch
from django.utils.translation import gettext_lazy as _

from battles.models import Battle, Seat
from battles.models.battles import Side
from campaign.selectors.standings import clan_ladder
from clans.models import Player, SeasonMember
from core.models import Season

Rows = Iterator[tuple[object, ...]]
BATCH = 500


def standing_rows(season: Season) -> Rows:
    yield "place", "clan", "tag", "planets", "influence", "income"
    for rung in clan_ladder(season):
        yield rung.place, rung.clan.name, rung.clan.tag, rung.planets, rung.influence, rung.income


def battle_rows(season: Season) -> Rows:
    sides = ("attacking_clan", "controlling_clan", "attackers", "defenders")
    yield "id", "turn", "planet", "map", "kind", "status", "winner", *sides, "started_at", "ended_at"
    seats = Prefetch("seats", Seat.objects.select_related("player").order_by("pk"))
    battles = Battle.objects.filter(season=season).select_related("planet", "attacking_clan", "controlling_clan")
    light = battles.defer("map_document", "setup_document", "snapshot", "board", "shops", "outcome")
    for battle in light.prefetch_related(seats).order_by("pk").iterator(BATCH):
        place = (battle.planet.name, battle.planet.external_map) if battle.planet else ("", "")
        winner = battle.winner or ("draw" if battle.status == Battle.Status.FINISHED else "")
        clans = (str(clan or "") for clan in (battle.attacking_clan, battle.controlling_clan))
        teams = (", ".join(seat.player.username for seat in battle.seats.all() if seat.side == side) for side in Side)
        times = map(_time, (battle.started_at, battle.ended_at))
        yield battle.pk, battle.season_turn, *place, battle.kind, battle.status, winner, *clans, *teams, *times


def roster_rows(season: Season) -> Rows:
    """The people, in the columns that the import reads. An ended season's are those of its last moment."""
    yield "name", "clan", "tag", "role", "game_name"
    if season.status == Season.Status.ENDED:
        members = SeasonMember.objects.filter(season=season, player__is_ai=False)
        columns = "player__username", "clan__name", "clan__tag", "role", "player__game_name"
        yield from members.order_by("clan__name_key", "player__username_key").values_list(*columns)
        return
    people = Player.objects.filter(is_active=True, is_ai=False, is_guest=False)
    rows = people.values_list("username", "clan__name", "clan__tag", "role", "game_name")
    yield from (tuple(cell or "" for cell in row) for row in rows.order_by("clan__name_key", "username_key"))


def _time(moment: datetime | None) -> str:
    return moment.isoformat(timespec="seconds") if moment else ""


EXPORTS: dict[str, tuple[object, Callable[[Season], Rows]]] = {
    "standings": (_("Standings"), standing_rows),
    "battles": (_("Battles"), battle_rows),
    "rosters": (_("Rosters"), roster_rows),
}
