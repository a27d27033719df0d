"""The events of plans. Each goes to one clan alone."""

from django.utils.translation import gettext_lazy as _

from core.events import EventKind, record

MARKED = {
    "attack": EventKind("marked_attack", _("%(player)s marked %(planet)s as a target."), "target"),
    "defend": EventKind("marked_defend", _("%(player)s marked %(planet)s to be defended."), "shield"),
    "build": EventKind("marked_build", _("%(player)s marked %(planet)s to be built up."), "build"),
    "avoid": EventKind("marked_avoid", _("%(player)s marked %(planet)s to be avoided."), "close"),
}
PLAN_SHARED = EventKind("plan_shared", _("%(player)s of %(clan)s shared a plan for %(planet)s."), "treaty")
PLANS_CHANGED = EventKind("plans_changed", _("Your clan's plans have changed."), "target", newsworthy=False)


def plans_changed(*clan_ids: int) -> None:
    """Have these clans' open pages read their plans again."""
    for clan_id in sorted(set(clan_ids)):
        record(PLANS_CHANGED, to_clan=clan_id)
