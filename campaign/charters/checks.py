"""What a chartered ship costs, and who may have one. The service and the pages ask the same checks."""

from functools import cached_property

from django.utils.translation import gettext as _

from campaign import ledger
from campaign.models import AccountKind, Asset, Fleet, Reason
from campaign.selectors.ships import ShipChecks
from campaign.selectors.wallets import require_credits, treasury_credits, wallet_of
from clans.rights import require_clan, require_officer
from core.actions.gate import require_state
from core.actions.refusals import Refusal, refusal_of


class CharterChecks:
    def __init__(self, ship_checks: ShipChecks) -> None:
        self.ship_checks, self.season, self.player = ship_checks, ship_checks.season, ship_checks.player
        self.rules = self.season.rules.ships

    @cached_property
    def price(self) -> int:
        arrivals = self.season.ledger.filter(target_kind=AccountKind.PLAYER, target_id=self.player.pk)
        this_turn = arrivals.filter(turn=self.season.turn, reason=Reason.CHARTER, asset=Asset.SHIPS).count()
        planets = self.season.planets.filter(clan=self.player.clan_id or 0).count()
        return self.rules.price_of_charter(planets, this_turn)

    @cached_property
    def room(self) -> int:
        """Chartered ships obey the limits of those that are gained."""
        hangar, wallet = self.ship_checks.hangar_size.value, wallet_of(self.season, self.player)
        in_orbit = sum(Fleet.objects.filter(season=self.season, player=self.player).values_list("ships", flat=True))
        most = min(hangar, hangar * self.rules.fleet_limit_hangars - in_orbit)
        return max(0, most - wallet.ships - wallet.ships_set_aside)

    def check(self, *, from_treasury: bool = False) -> ledger.Account:
        """Who pays."""
        if not self.season.rules.has_charters:
            raise Refusal("no_charters", _("Ships cannot be chartered in this season."))
        require_state(self.season)
        clan_id = require_officer(self.player) if from_treasury else require_clan(self.player)
        if not self.room:
            raise Refusal("hangar_full", _("Your hangar or your fleet has no room for another ship."))
        if from_treasury:
            payer, credits = ledger.treasury(clan_id), treasury_credits(self.season, clan_id)
        else:
            payer, credits = ledger.purse(self.player.pk), wallet_of(self.season, self.player).credits
        require_credits(payer, self.price, credits)
        return payer

    @property
    def refusal(self) -> Refusal | None:
        return refusal_of(self.check)

    @property
    def treasury_refusal(self) -> Refusal | None:
        return refusal_of(self.check, from_treasury=True)
