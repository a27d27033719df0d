"""A clan's treasury and a player's statement. Both are private."""

from typing import Any

from django.http import HttpRequest

from campaign import ledger
from campaign.forms import DepositForm, StatementFilter
from campaign.models import Asset
from campaign.paging import address_with
from campaign.selectors.statement import statement
from campaign.selectors.wallets import treasury_credits
from clans.models import Clan, Player
from clans.probation import check_deposit
from clans.rights import viewer
from core.actions.gate import require_state
from core.actions.refusals import refusal_of
from core.models import Season
from core.web.forms import page_form
from core.web.pages import page_query

TREASURY_LINES = 6
STATEMENT_LINES = 15


def clan_treasury(request: HttpRequest, season: Season, clan: Clan) -> dict[str, Any] | None:
    reader = viewer(request)
    if reader is None or reader.clan_id != clan.pk or not season.rules.uses_credits:
        return None
    latest = statement(season, ledger.treasury(clan.pk), size=TREASURY_LINES)
    return {
        "balance": treasury_credits(season, clan.pk),
        "lines": latest.lines,
        "is_cut": latest.older is not None,
        "form": page_form(request, DepositForm),
        "refusal": refusal_of(require_state, season) or refusal_of(check_deposit, season.rules, reader),
    }


def player_statement(request: HttpRequest, season: Season, player: Player) -> dict[str, Any] | None:
    if request.user.pk != player.pk:
        return None
    wanted = StatementFilter(page_query(request)).choices()
    assets = [asset for asset in Asset if season.rules.uses_credits or asset != Asset.CREDITS]
    page = statement(season, ledger.purse(player.pk), size=STATEMENT_LINES, **wanted)

    def address(**changes: object) -> str:
        return address_with(request, "statement", **{f"statement-{name}": value for name, value in changes.items()})

    return {
        "lines": page.lines,
        "asset": wanted["asset"],
        "everything": address(asset=None, before=None),
        "assets": [(asset, address(asset=asset.value, before=None)) for asset in assets],
        "newest": address(before=None) if wanted["before"] else None,
        "older": address(before=page.older) if page.older else None,
    }
