"""Which plan holds where, and who may read or change a garrison's."""

from functools import cached_property

from django.utils.translation import gettext as _

from campaign.battle_plans.plan import NO_PLAN, BattlePlan
from campaign.models import Fleet, GarrisonPlan, Planet
from clans.models import Player
from core.actions.refusals import Forbidden
from core.models import Season


class PlansInForce:
    """A season's plans, read once for any number of battles."""

    def __init__(self, season: Season) -> None:
        self.season = season

    def of_garrison(self, planet: Planet) -> BattlePlan:
        return BattlePlan.read(self._garrisons.get((planet.pk, planet.clan_id))) if planet.clan_id else NO_PLAN

    def of_attacker(self, planet: Planet, player_id: int | None, clan_id: int | None) -> BattlePlan:
        """That of the player's own fleet, or else of the clan's largest fleet there that has one."""
        plans = self._fleets.get((planet.pk, clan_id))
        return BattlePlan.read(plans.get(player_id, next(iter(plans.values())))) if plans else NO_PLAN

    @cached_property
    def _garrisons(self) -> dict[tuple[int, int | None], dict[str, object]]:
        rows = GarrisonPlan.objects.filter(season=self.season).values_list("planet_id", "clan_id", "plan")
        return {(planet, clan): plan for planet, clan, plan in rows}

    @cached_property
    def _fleets(self) -> dict[tuple[int, int | None], dict[int | None, dict[str, object] | None]]:
        """By planet and clan, and then by player with the largest fleet first."""
        planned = Fleet.objects.filter(season=self.season, plan__isnull=False).order_by("-ships", "pk")
        plans: dict[tuple[int, int | None], dict[int | None, dict[str, object] | None]] = {}
        for planet, clan, player, plan in planned.values_list("planet_id", "clan_id", "player_id", "plan"):
            plans.setdefault((planet, clan), {})[player] = plan
        return plans


def garrison_plan(planet: Planet) -> BattlePlan:
    plans = GarrisonPlan.objects.filter(planet=planet, clan=planet.clan_id).values_list("plan", flat=True)
    return BattlePlan.read(plans.first()) if planet.clan_id else NO_PLAN


def require_garrisons_clan(player: Player, planet: Planet) -> None:
    if planet.clan_id is None or player.clan_id != planet.clan_id:
        raise Forbidden("not_your_planet", _("Only the clan that holds a planet knows its garrison's plan."))


def require_garrisons_command(player: Player, planet: Planet) -> None:
    require_garrisons_clan(player, planet)
    if planet.owner_id != player.pk and not player.is_officer:
        raise Forbidden("not_the_owner", _("Only the planet's owner and your clan's officers can change this plan."))
