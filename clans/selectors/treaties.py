"""Treaties, and who may see them."""

from django.db.models import Q, QuerySet

from clans.models import Player, Treaty
from core.models import Season

_OFFER = Q(status=Treaty.Status.OFFERED) & ~Q(kind=Treaty.Kind.WAR)


def involving(clan_id: int) -> Q:
    return Q(proposer_id=clan_id) | Q(recipient_id=clan_id)


def open_treaties(season: Season) -> QuerySet[Treaty]:
    """Offers, treaties in force and declared wars, oldest first and with their clans."""
    return _with_clans().filter(season=season, status__in=Treaty.OPEN)


def open_between(season: Season, clan_id: int, other_id: int) -> list[Treaty]:
    return list(open_treaties(season).filter(involving(clan_id), involving(other_id)))


def offers_waiting(season: Season, clan_id: int) -> QuerySet[Treaty]:
    """The offers that the clan can accept or decline."""
    return _with_clans().filter(_OFFER, season=season, recipient_id=clan_id)


def visible_treaties(reader: Player | None) -> QuerySet[Treaty]:
    """Of every season. An offer is known only to its two clans, and stays so unless it is signed."""
    visible = ~(_OFFER | Q(outcome__in=Treaty.NEVER_SIGNED))
    if reader and reader.clan_id:
        visible |= involving(reader.clan_id)
    return _with_clans().filter(visible)


def _with_clans() -> QuerySet[Treaty]:
    return Treaty.objects.select_related("proposer", "recipient").order_by("pk")
