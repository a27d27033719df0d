"""Giving and changing plans. An empty plan takes the old one back. A battle keeps the plans with which it began."""

from typing import Any

from django.utils.translation import gettext as _

from campaign.battle_plans.plan import BattlePlan, check_plan
from campaign.battle_plans.selectors import require_garrisons_command
from campaign.models import Fleet, GarrisonPlan, Planet, ScheduledAttack
from campaign.plans.events import plans_changed
from campaign.plans.markers import PLAN_CHANGES
from campaign.selectors.attack_progress import IN_ORBIT
from clans.models import Player
from core.actions.gate import UNDER_WAY, action
from core.actions.refusals import Forbidden, Missing, Refusal


@action(when=UNDER_WAY)
def plan_garrison(*, player: Player, planet: Planet, plan: BattlePlan) -> None:
    """The plan is the clan's: whoever takes the planet neither gets nor sees it."""
    require_garrisons_command(player, planet)
    check_plan(plan, planet)
    key: dict[str, Any] = {"season": planet.season, "planet": planet, "clan_id": planet.clan_id}
    if plan:
        GarrisonPlan.objects.update_or_create(**key, defaults={"plan": plan.document})
    else:
        GarrisonPlan.objects.filter(**key).delete()
    _tell_the_clan(player)


@action(when=UNDER_WAY)
def plan_fleet(*, player: Player, planet: Planet, plan: BattlePlan) -> Fleet:
    """For the player's ships in orbit, however they came there."""
    fleet = Fleet.objects.filter(planet=planet, player=player).first()
    if fleet is None:
        raise Refusal("no_fleet", _("You have no ships in orbit over %(planet)s."), planet=planet)
    if planet.battle_id:
        raise Refusal("planet_in_battle", _("The battle at %(planet)s has begun, and keeps its plans."), planet=planet)
    check_plan(plan, planet)
    hand_to_fleet(fleet, plan)
    _tell_the_clan(player)
    return fleet


@action(when=UNDER_WAY)
def plan_attack(*, player: Player, attack: ScheduledAttack, plan: BattlePlan) -> ScheduledAttack:
    if attack.clan_id != player.clan_id:
        raise Missing("not_found", _("Your clan has no such attack."))
    if attack.player_id != player.pk:
        raise Forbidden("not_your_attack", _("Only the player whose ships these are can change their plan."))
    attack.plan = plan.document
    if attack.status == ScheduledAttack.Status.SCHEDULED:
        check_plan(plan, attack.planet)
        attack.save(update_fields=["plan"])
        _tell_the_clan(player)
    elif ScheduledAttack.objects.filter(IN_ORBIT, pk=attack.pk).exists():
        plan_fleet(player=player, planet=attack.planet, plan=plan)
    else:
        raise Refusal("attack_over", _("This attack is over, or has been cancelled."))
    return attack


def hand_to_fleet(fleet: Fleet, plan: BattlePlan) -> None:
    """A player has one fleet at a planet, so the attacks that have launched into it share its plan."""
    if fleet.plan != plan.document:
        fleet.plan = plan.document
        fleet.save(update_fields=["plan"])
        ScheduledAttack.objects.filter(IN_ORBIT, planet=fleet.planet_id, player=fleet.player_id).update(plan=fleet.plan)


def _tell_the_clan(player: Player) -> None:
    # An AI clan may play many turns in a minute.
    if not player.is_ai:
        PLAN_CHANGES.use(player.pk)
    plans_changed(player.clan_id or 0)
