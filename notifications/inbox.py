"""A player's notifications."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Coalesce
from django.urls import reverse

from campaign.events import ATTACK_SCHEDULED, RULES_CHANGED
from campaign.plans.events import PLAN_SHARED
from clans.events import CLAN_MESSAGE_RECEIVED, MESSAGE_RECEIVED, TREATY_OFFERED
from clans.mentions.events import MENTIONED_IN_MESSAGE, MENTIONED_IN_THREAD, MENTIONED_ON_BOARD, ORDERS_PINNED
from clans.models import Player
from core import clock
from core.fast_queries.cached_sql import cached_sql
from core.models import Audience, Event
from core.web.links import page_url
from notifications.events import CLAN_WEBHOOK_OFF
from notifications.models import Delivery, Notification

NOTIFICATIONS_KEPT_FOR = timedelta(days=30)
DELIVERIES_KEPT_FOR = timedelta(days=2)
MOST_COUNTED = 100
_PAGES_BY_KIND = {
    CLAN_MESSAGE_RECEIVED.key: "clan-thread",
    MENTIONED_IN_THREAD.key: "clan-thread",
    CLAN_WEBHOOK_OFF.key: "clan-settings",
    MENTIONED_ON_BOARD.key: "clan-board",
    ORDERS_PINNED.key: "clan-board",
}


def notifications_of(player: Player) -> QuerySet[Notification]:
    """Newest first. A clan's private news stays behind when the player leaves it."""
    return (
        Notification.objects.filter(_readable(player.clan_id or 0), player=player)
        .select_related("event")
        .order_by("-event_id")
    )


def unread_count(player: Player) -> int:
    """Up to `MOST_COUNTED`."""
    return len(_unread(player.pk, player.clan_id or 0))


def unread_counts(player_ids: Collection[int]) -> dict[int, int]:
    """For those of the players who have any."""
    unread = Notification.objects.filter(_readable(Coalesce("player__clan", 0)), player__in=player_ids, unread=True)
    return {pk: min(count, MOST_COUNTED) for pk, count in unread.values_list("player").annotate(Count("pk")).order_by()}


def mark_read(*, player: Player, up_to: int | None = None) -> None:
    """`up_to` is the newest notification that the player saw. What has been read needs no email."""
    unread = Notification.objects.filter(player=player, unread=True)
    (unread if up_to is None else unread.filter(pk__lte=up_to)).update(unread=False, unmailed=False)


def event_path(event: Event) -> str:
    """The page on which to follow an event up."""
    if event.kind == TREATY_OFFERED.key:
        return reverse("diplomacy")
    if event.kind in (MESSAGE_RECEIVED.key, MENTIONED_IN_MESSAGE.key):
        return reverse("player-thread", args=[event.params["player"]["id"]])
    if event.kind in (ATTACK_SCHEDULED.key, PLAN_SHARED.key):
        return page_url("galaxy", planet=event.params["planet"]["id"])
    if "markdown" in event.params:
        return reverse("rule-changes" if event.kind == RULES_CHANGED.key else "house-rules")
    for name in ("battle", "planet", "clan"):
        if isinstance(subject := event.params.get(name), dict):
            return reverse(_PAGES_BY_KIND.get(event.kind, name), args=[subject["id"]])
    return reverse("galaxy")


def forget_old_notifications() -> None:
    now = clock.now()
    Notification.objects.filter(event__created_at__lt=now - NOTIFICATIONS_KEPT_FOR).delete()
    # A digest may wait a week for its turn.
    Delivery.objects.filter(event__created_at__lt=now - DELIVERIES_KEPT_FOR, webhook__rhythm="").delete()


@cached_sql
def _unread(player_id: int, clan_id: int) -> QuerySet[Any, Any]:
    unread = Notification.objects.filter(_readable(clan_id), player=player_id, unread=True)
    return unread.order_by("-event_id").values_list("pk")[:MOST_COUNTED]


def _readable(clan_id: int | Coalesce) -> Q:
    return Q(part_of=None) & (~Q(event__audience=Audience.CLAN) | Q(event__audience_id=clan_id))
