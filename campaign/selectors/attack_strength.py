"""Whether an attack has enough ships for its planet's defence."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Sum
from django.utils.translation import ngettext

from campaign.models import Fleet, Planet, ScheduledAttack
from campaign.selectors.structures import defence_by_planet
from core.models import Season


@dataclass(frozen=True)
class Strength:
    planet: Planet
    ships: int
    defence: int

    @property
    def short(self) -> int:
        return max(0, self.defence - self.ships)

    @property
    def warning(self) -> str:
        """Empty if the ships are enough."""
        if not self.short:
            return ""
        return ngettext(
            "%(planet)s has a defence of %(defence)s, so there is no battle until %(short)s more ship joins.",
            "%(planet)s has a defence of %(defence)s, so there is no battle until %(short)s more ships join.",
            self.short,
        ) % {"planet": self.planet, "defence": self.defence, "short": self.short}


def attack_strength(
    season: Season, planet: Planet, clan_id: int | None, *, at: datetime | None = None, adding: int = 0
) -> Strength:
    """The clan's ships in orbit, those planned for the turn `at`, and `adding` more."""
    ours = {"planet": planet, "clan_id": clan_id or 0}
    ships = adding + (Fleet.objects.filter(**ours).aggregate(total=Sum("ships"))["total"] or 0)
    if at := at or season.next_turn_at:
        planned = ScheduledAttack.objects.filter(**ours, status=ScheduledAttack.Status.SCHEDULED, at=at)
        ships += planned.aggregate(total=Sum("ships"))["total"] or 0
    return Strength(planet, ships, defence_by_planet(season, [planet.pk]).get(planet.pk, 0))
