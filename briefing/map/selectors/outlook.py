"""The galaxy from one player's point of view."""

from briefing.map.selectors.galaxy import Document
from campaign.models import Influence
from campaign.selectors.ships import ShipChecks
from clans.models import Player
from core.models import Season


def outlook_document(season: Season, player: Player) -> Document:
    ship_checks = ShipChecks(season, player)
    held = Influence.objects.filter(season=season, player=player).exclude(points=0, shadow=0).order_by("planet_id")
    return {
        "clan": player.clan_id,
        "partners": sorted(ship_checks.relations.partners(player.clan_id)),
        "reaches_all": ship_checks.reach.everywhere,
        "reach": sorted(ship_checks.reach.planet_ids),
        "gate_ships": ship_checks.free_gate_ships,
        "influence": list(held.values("planet", "points", "shadow")),
    }
