"""Lists of battles."""

from django.db.models import Prefetch, QuerySet

from battles.models import Battle, Seat
from core.models import Season


def shown_battles() -> QuerySet[Battle]:
    """Newest first, with their seats' players and clans, and without what is secret."""
    seats = Prefetch("seats", Seat.objects.select_related("player", "clan"))
    return Battle.objects.defer("seed", "snapshot").prefetch_related(seats).order_by("-pk")


def campaign_battles(season: Season) -> QuerySet[Battle]:
    return shown_battles().filter(season=season)


def practice_battles() -> QuerySet[Battle]:
    return shown_battles().filter(season=None)


def with_matches(battles: QuerySet[Battle]) -> QuerySet[Battle]:
    """With all that the API shows of those that are matches. If none is, that takes no further query."""
    parts = (f"match__{name}" for name in ("offers", "proposals", "reports", "rulings"))
    return battles.select_related("match", "planet").prefetch_related(*parts)
