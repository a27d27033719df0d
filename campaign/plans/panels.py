"""What pages show of the plans."""

from typing import Any

from django.http import HttpRequest

from campaign.models import Planet
from campaign.plans.reading import Plans
from campaign.plans.views import MarkerForm
from campaign.selectors.ships import ShipChecks
from core.web.forms import page_form


def planet_plans(request: HttpRequest, ship_checks: ShipChecks, planet: Planet) -> dict[str, Any]:
    """For `campaign/plans/at_planet.html`. `planned` says that Join, and not Send, is the main button."""
    if ship_checks.player.clan_id is None:
        return {"planned": False}
    plans = Plans(ship_checks, planet)
    own = next((it.marker for it in plans.markers if it.ours), None)
    usual = "defend" if ship_checks.relations.friendly(plans.clan_id, planet.clan_id) else "attack"
    initial = {"kind": own.kind, "note": own.note} if own else {"kind": usual}
    return {
        "plans": plans,
        "attacks": [(attack, plans.joining(attack)) for attack in plans.attacks],
        "planned": bool(plans.attacks),
        "own_marker": own,
        "marker_form": page_form(
            request, MarkerForm, initial=initial, structures=planet.season.rules.structures.enabled
        ),
    }
