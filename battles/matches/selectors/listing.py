"""Lists of matches."""

from django.db.models import Prefetch, QuerySet

from battles.matches.models import Match, Stage
from battles.models import Battle, Seat
from core.models import Season

_BULKY = ("seed", "snapshot", "board", "shops", "map_document", "reasons")


def listed_matches() -> QuerySet[Match]:
    """With their battles, planets and seats."""
    seats = Prefetch("battle__seats", Seat.objects.select_related("player", "clan"))
    matches = Match.objects.select_related("battle__planet", "battle__attacking_clan", "defending_clan")
    return matches.defer("changes", *(f"battle__{name}" for name in _BULKY)).prefetch_related(seats)


def open_matches(season: Season) -> QuerySet[Match]:
    """The most pressing first."""
    running = listed_matches().filter(battle__season=season, battle__status=Battle.Status.RUNNING)
    return running.prefetch_related("reports", "proposals", "offers").order_by("battle__deadline", "pk")


def disputed_matches(season: Season) -> QuerySet[Match]:
    return Match.objects.filter(battle__season=season, battle__status=Battle.Status.RUNNING, open_stage=Stage.DISPUTED)
