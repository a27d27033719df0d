from campaign import events, ledger
from campaign.charters.checks import CharterChecks
from campaign.models import Asset, Reason
from campaign.selectors.ships import ShipChecks
from clans.models import Player
from core.actions.current_season import require_season
from core.actions.gate import action
from core.actions.stale import require_price
from core.events import record


@action
def charter_ship(*, player: Player, from_treasury: bool = False, price: int | None = None) -> int:
    """Buy one ship for the player's hangar, and return what it cost. Given `price`, any other is refused."""
    checks = CharterChecks(ShipChecks(require_season(), player))
    payer = checks.check(from_treasury=from_treasury)
    require_price(price, checks.price)
    ledger.transfer(Asset.CREDITS, checks.price, source=payer, target=ledger.GALAXY, reason=Reason.CHARTER)
    ledger.transfer(Asset.SHIPS, 1, source=ledger.GALAXY, target=ledger.purse(player.pk), reason=Reason.CHARTER)
    record(events.SHIP_CHARTERED, to_clan=player.clan_id, player=player, credits=checks.price)
    return checks.price
