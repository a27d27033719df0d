"""The galaxy from one player's point of view."""

from campaign.models import Influence
from campaign.selectors.navy import Navy
from clans.models import Player
from core.models import Season
from planetwars.map.selectors.galaxy import Document


def outlook_document(season: Season, player: Player) -> Document:
    navy = Navy(season, player)
    held = Influence.objects.filter(season=season, player=player).exclude(points=0, shadow=0).order_by("planet_id")
    return {
        "clan": player.clan_id,
        "partners": sorted(navy.relations.partners(player.clan_id)),
        "reaches_all": navy.reach.everywhere,
        "reach": sorted(navy.reach.planet_ids),
        "gate_ships": navy.free_gate_ships,
        "influence": list(held.values("planet", "points", "shadow")),
    }
