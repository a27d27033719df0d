"""Correcting a balance, through the ledger like any other movement."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _

from campaign import events, ledger
from campaign.models import Asset, Planet, Reason
from campaign.services.control import Cause, check_control
from clans.models import Clan, Player
from clans.rights import require_living
from core.actions.current_season import require_season
from core.actions.gate import UNDER_WAY, action
from core.actions.refusals import Malformed, Refusal
from core.events import record
from core.ruleset.values import Text
from core.text.counts import Count
from core.text.languages import in_every_language
from core.text.numbers import require_amount
from market.services.orders import shrink_sell_orders


@action(when=UNDER_WAY)
def correct_balance(*, player: Player, asset: Asset, amount: int, note: str, planet: Planet | None = None) -> None:
    """Give, or with a negative amount take, what is free to spend. The player reads `note`."""
    if (asset == Asset.INFLUENCE) != (planet is not None):
        raise Malformed("invalid_planet", _("Name a planet for influence, and none for credits or ships."))
    ledger.open_wallets([player.pk])
    _move(asset, amount, ledger.purse(player.pk), planet)
    record(
        events.BALANCE_CORRECTED,
        to_player=player.pk,
        about=[player],
        note=note,
        **_words(asset, amount, lambda: _own_balance(asset, planet)),
    )
    if planet is not None:
        shrink_sell_orders(require_season(), planet, player.pk)
        check_control(require_season(), [planet], Cause.GRANT)


@action(when=UNDER_WAY)
def correct_treasury(*, clan: Clan, amount: int, note: str) -> None:
    require_living(clan)
    _move(Asset.CREDITS, amount, ledger.treasury(clan.pk), None)
    record(
        events.BALANCE_CORRECTED,
        to_clan=clan.pk,
        about=[clan],
        note=note,
        **_words(Asset.CREDITS, amount, lambda: _("your clan's treasury")),
    )


def _own_balance(asset: Asset, planet: Planet | None) -> str:
    if planet is not None:
        return _("your influence on %(planet)s") % {"planet": planet}
    return _("your credits") if asset == Asset.CREDITS else _("your ships")


def _words(asset: Asset, amount: int, balance: Callable[[], str]) -> dict[str, Any]:
    """The event's parameters: two for programs, and two for its sentence."""
    change = in_every_language(lambda: f"{'+' if amount > 0 else '−'}{Count(abs(amount))!s}")
    return {
        "asset": str(asset),
        "amount": amount,
        "balance": Text(**in_every_language(balance)),
        "change": Text(**change),
    }


def _move(asset: Asset, amount: int, account: ledger.Account, planet: Planet | None) -> None:
    if amount == 0:
        raise Malformed("invalid_amount", _("A correction of 0 changes nothing. Give an amount above or below 0."))
    require_amount(abs(amount))
    planet_id = planet.pk if planet else None
    balance = ledger.BALANCES[asset, account.kind]
    held = balance.row(require_season(), account.id, planet_id).values_list(balance.column, flat=True).first() or 0
    if held + amount < 0:
        message = _("You cannot take %(amount)s from a balance of %(held)s.")
        raise Refusal(f"not_enough_{asset}", message, amount=-amount, held=held)
    source, target = (ledger.GALAXY, account) if amount > 0 else (account, ledger.GALAXY)
    ledger.transfer(asset, abs(amount), source=source, target=target, reason=Reason.CORRECTION, planet_id=planet_id)
