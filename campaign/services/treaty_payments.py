"""The credits that a treaty's terms move between two treasuries."""

from django.utils.translation import gettext as _

from campaign import ledger
from campaign.models import Asset, Reason
from campaign.selectors.wallets import require_credits, treasury_credits
from clans.models import Treaty
from clans.treaty_terms import Terms
from core.actions.refusals import Refusal
from core.models import Season


def require_means(season: Season, clan_id: int, terms: Terms) -> None:
    """For terms as this clan would offer them."""
    if due := terms.due_on_signing():
        require_credits(ledger.treasury(clan_id), due, treasury_credits(season, clan_id))


def pay_on_signing(season: Season, treaty: Treaty) -> None:
    """The accepting clan is not told what the other has."""
    require_means(season, treaty.recipient_id, treaty.terms.mirrored())
    if treaty.terms.due_on_signing() > treasury_credits(season, treaty.proposer_id):
        raise Refusal("proposer_cannot_pay", _("%(clan)s can no longer pay what it offered."), clan=treaty.proposer)
    _pay(treaty, treaty.credits, Reason.TREATY)
    for clan_id in treaty.clan_ids:
        source, target = ledger.treasury(clan_id), ledger.deposits(treaty.pk)
        ledger.transfer(Asset.CREDITS, treaty.deposit, source=source, target=target, reason=Reason.SURETY)


def pay_tribute(season: Season, treaty: Treaty) -> int | None:
    """Pay one turn's tribute in full, or not at all. Returns the id of the clan that could not."""
    payer = treaty.proposer_id if treaty.tribute > 0 else treaty.recipient_id
    if abs(treaty.tribute) > treasury_credits(season, payer):
        return payer
    _pay(treaty, treaty.tribute, Reason.TRIBUTE)
    return None


def release_deposits(treaty: Treaty) -> None:
    """When a signed treaty ends: each back to its clan, or both to the clan that did not break it."""
    for clan_id in treaty.clan_ids:
        target = ledger.treasury(treaty.other_than(treaty.broken_by_id).pk if treaty.broken_by_id else clan_id)
        source = ledger.deposits(treaty.pk)
        ledger.transfer(Asset.CREDITS, treaty.deposit, source=source, target=target, reason=Reason.SURETY)


def _pay(treaty: Treaty, amount: int, reason: Reason) -> None:
    source, target = map(ledger.treasury, treaty.clan_ids if amount > 0 else reversed(treaty.clan_ids))
    ledger.transfer(Asset.CREDITS, abs(amount), source=source, target=target, reason=reason)
