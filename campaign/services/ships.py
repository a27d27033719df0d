"""What players do with ships."""

from campaign import events, ledger
from campaign.battle_plans.plan import BattlePlan, check_plan
from campaign.battle_plans.services import hand_to_fleet
from campaign.models import Asset, Fleet, Planet, Reason, Structure
from campaign.selectors.ships import ShipChecks
from campaign.services.fleets import disband, enter_orbit
from campaign.services.structures import destroy_structure
from clans.models import Clan, Player
from core.actions.gate import action
from core.actions.stale import require_ship_count
from core.actions.switches import require_enabled
from core.chance import draw
from core.events import record


@action
def send_ships(*, player: Player, planet: Planet, ships: int, plan: BattlePlan | None = None) -> Fleet:
    """Put ships into orbit, from where they cannot be recalled. Without `plan`, a fleet that is there keeps its own."""
    ship_checks = ShipChecks(planet.season, player)
    ship_checks.check_send(planet, ships)
    fleet = enter_orbit(ship_checks, planet, ships, source=ledger.purse(player.pk))
    if plan is not None:
        check_plan(plan, planet)
        hand_to_fleet(fleet, plan)
    return fleet


@action
def engage_fleet(*, player: Player, planet: Planet, clan: Clan, ships: int | None = None) -> int:
    """Spend as many ships as the clan has over the planet, and destroy them. Returns that number.

    Given `ships`, any other number is refused.
    """
    fleets = ShipChecks(planet.season, player).check_engage(planet, clan.pk)
    shown, ships = ships, sum(fleet.ships for fleet in fleets)
    require_ship_count(shown, ships)
    _spend(player, ships, Reason.ENGAGEMENT, planet)
    disband(fleets, to=ledger.GALAXY, reason=Reason.ENGAGEMENT)
    victims = [("player", fleet.player_id) for fleet in fleets]
    record(events.FLEET_DESTROYED, about=victims, player=player, clan=clan, planet=planet, ships=ships)
    return ships


@action
def bomb_planet(*, player: Player, planet: Planet, ships: int | None = None) -> Structure:
    """Spend ships to destroy one random structure. Given `ships`, any other cost is refused."""
    season = planet.season
    require_enabled(season.rules, "structures")
    cost, targets = ShipChecks(season, player).check_bomb(planet)
    require_ship_count(ships, cost)
    _spend(player, cost, Reason.BOMBING, planet)
    target = draw(targets, season.seed, "bombing", season.turn, planet.number, len(targets))
    record(
        events.PLANET_BOMBED, about=[("clan", player.clan_id), ("clan", planet.clan_id)], player=player, planet=planet
    )
    destroy_structure(season, target)
    return target


def _spend(player: Player, ships: int, reason: Reason, planet: Planet) -> None:
    hangar = ledger.purse(player.pk)
    ledger.transfer(Asset.SHIPS, ships, source=hangar, target=ledger.GALAXY, reason=reason, planet_id=planet.pk)
