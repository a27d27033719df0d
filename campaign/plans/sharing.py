"""Showing a marker or an attack to an ally."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from campaign.models import Marker, ScheduledAttack, SharedPlan
from campaign.plans import events
from campaign.plans.markers import PLAN_CHANGES
from campaign.plans.reading import shares_in_force
from campaign.selectors.attacks import shares_beside
from clans.mentions.calling import may_call
from clans.models import Clan, Player, Treaty
from clans.rights import require_officer
from clans.selectors.treaties import open_between
from core.actions.gate import UNDER_WAY, action
from core.actions.refusals import Missing, Refusal
from core.events import record

Plan = Marker | ScheduledAttack


@action(when=UNDER_WAY)
def share_plan(*, player: Player, plan: Plan, ally: Clan) -> None:
    """The ally's members see it while the alliance lasts. An attack is shared whole, with those who join it later."""
    field, rows = _rows_of(player, plan)
    treaties = open_between(plan.season, plan.clan_id, ally.pk) if ally.pk != plan.clan_id else []
    alliance = next((it for it in treaties if it.kind == Treaty.Kind.ALLIANCE and it.status in Treaty.IN_FORCE), None)
    if alliance is None:
        raise Refusal("not_an_ally", _("%(clan)s is no ally of your clan."), clan=ally)
    if shares_in_force().filter(ally=ally, **{f"{field}__in": rows}).exists():
        return
    PLAN_CHANGES.use(player.pk)
    SharedPlan.objects.bulk_create(SharedPlan(alliance=alliance, ally=ally, **{field: row}) for row in rows)
    notifies = int(may_call(player, events.PLAN_SHARED, ally.pk))
    record(events.PLAN_SHARED, to_clan=ally.pk, player=player, clan=plan.clan, planet=plan.planet, notifies=notifies)
    events.plans_changed(plan.clan_id)


@action(when=UNDER_WAY)
def stop_sharing(*, player: Player, plan: Plan, ally: Clan) -> None:
    field, rows = _rows_of(player, plan)
    if SharedPlan.objects.filter(ally=ally, **{f"{field}__in": rows}).delete()[0]:
        events.plans_changed(plan.clan_id, ally.pk)


def share_with_the_rest(share: ScheduledAttack, earlier: Collection[int]) -> None:
    """Show a new share to the allies who see the `earlier` shares of its attack."""
    told = set(shares_in_force().filter(attack__in=earlier).values_list("alliance", "ally"))
    SharedPlan.objects.bulk_create(SharedPlan(alliance_id=it, ally_id=ally, attack=share) for it, ally in sorted(told))
    events.plans_changed(*(ally for _alliance, ally in told))


def announce_change(shares: Collection[ScheduledAttack]) -> None:
    """Have the open pages of all clans who see these shares read their plans again."""
    allies = shares_in_force().filter(attack__in=shares).values_list("ally", flat=True)
    events.plans_changed(*(share.clan_id for share in shares), *allies)


def _rows_of(player: Player, plan: Plan) -> tuple[str, list[Plan]]:
    """The field of `SharedPlan` that points at the plan, and the rows that make it up."""
    if plan.clan_id != player.clan_id:
        raise Missing("not_found", _("That no longer exists."))
    require_officer(player)
    if isinstance(plan, Marker):
        return "marker", [plan]
    shares: list[Plan] = list(shares_beside(plan.season, plan.planet, plan.clan_id, plan.at))
    if plan.status == ScheduledAttack.Status.DONE or not shares:
        raise Refusal("attack_over", _("This attack is over, or has been cancelled."))
    return "attack", shares
