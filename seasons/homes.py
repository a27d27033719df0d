"""The first planets that the demo hands out."""

from collections import deque

from campaign import ledger
from campaign.models import Asset, Planet, Reason, ScheduledAttack
from campaign.services.control import Cause, check_control
from clans.models import Player
from core.chance import derive_seed
from core.models import Season
from seasons.ai.board import Board


def remotest_free_planet(season: Season) -> Planet | None:
    """The plain, unthreatened neutral planet that is most links from any clan's. A dead end is the last choice."""
    board = Board(season)
    distance = {planet.pk: 0 for planet in board.planets.values() if planet.clan_id}
    frontier = deque(distance)
    while frontier:
        near = frontier.popleft()
        for far in board.neighbours[near]:
            if far.pk not in distance:
                distance[far.pk] = distance[near] + 1
                frontier.append(far.pk)

    def appeal(planet: Planet) -> tuple[bool, int, int]:
        lot = derive_seed(season.seed, "home", planet.number)
        return len(board.neighbours[planet.pk]) > 1, distance.get(planet.pk, 0), lot

    scheduled = season.attacks.filter(status=ScheduledAttack.Status.SCHEDULED).values_list("planet_id", flat=True)
    threatened = {*board.fleets, *scheduled}
    planets = [planet for planet in board.planets.values() if planet.pk not in threatened]
    free = [it for it in planets if not (it.clan_id or it.artefact or it.chickens or it.battle_id)]
    return max(free, key=appeal, default=None)


def grant_influence(season: Season, player: Player, planet: Planet, points: int) -> None:
    """Inside an action: a starting grant of influence, and the check of control."""
    purse = ledger.purse(player.pk)
    ledger.transfer(
        Asset.INFLUENCE, points, source=ledger.GALAXY, target=purse, reason=Reason.START, planet_id=planet.pk
    )
    check_control(season, [planet], Cause.GRANT)
