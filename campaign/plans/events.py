"""The events of plans. Each goes to one clan alone."""

from datetime import timedelta

from django.utils.translation import gettext_lazy as _

from clans.models import Player
from core import clock
from core.events import EventKind, record
from core.models import Audience, Event

MARKED = {
    "attack": EventKind("marked_attack", _("%(player)s marked %(planet)s as a target."), "target"),
    "defend": EventKind("marked_defend", _("%(player)s marked %(planet)s to be defended."), "shield"),
    "build": EventKind("marked_build", _("%(player)s marked %(planet)s to be built up."), "build"),
    "avoid": EventKind("marked_avoid", _("%(player)s marked %(planet)s to be avoided."), "close"),
}
PLAN_SHARED = EventKind("plan_shared", _("%(player)s of %(clan)s shared a plan for %(planet)s."), "treaty")
PLANS_CHANGED = EventKind("plans_changed", _("Your clan's plans have changed."), "target", newsworthy=False)

# More of one player's plans in an hour still show everywhere, but reach no inbox.
MOST_CALLS_AN_HOUR = 6


def may_call(player: Player, kind: EventKind, clan_id: int) -> bool:
    """Whether one more such event of this player's may go to the inboxes of the clan."""
    recent = Event.objects.filter(
        audience=Audience.CLAN, audience_id=clan_id, kind=kind.key, created_at__gt=clock.now() - timedelta(hours=1)
    )
    return recent.filter(params__player__id=player.pk, params__notifies=1).count() < MOST_CALLS_AN_HOUR


def plans_changed(*clan_ids: int) -> None:
    """Have these clans' open pages read their plans again."""
    for clan_id in sorted(set(clan_ids)):
        record(PLANS_CHANGED, to_clan=clan_id)
