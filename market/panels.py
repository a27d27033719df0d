"""What the planet's page and its market page both show: the book, and the offer to take the planet."""

from typing import Any

from campaign.models import Planet
from clans.models import Player
from core.actions.gate import require_playable
from core.actions.refusals import Refusal, refusal_of
from core.models import Season
from market.models import Side
from market.selectors.books import book_of
from market.selectors.plans import plan_order
from market.selectors.previews import Takeover, takeover


def book_context(season: Season, planet: Planet, player: Player | None) -> dict[str, Any]:
    context: dict[str, Any] = {
        "planet": planet,
        "book": book_of(planet, player),
        "market": season.rules.market,
    }
    offer = takeover(season, player, planet) if player and season.under_way else None
    if player and offer:
        context |= {"takeover": offer, "takeover_refusal": _why_not(season, player, planet, offer)}
    return context


def _why_not(season: Season, player: Player, planet: Planet, offer: Takeover) -> Refusal | None:
    terms = {"side": Side.BUY, "quantity": offer.quantity, "price": offer.price, "at_once": True}
    return refusal_of(require_playable, season.pk) or refusal_of(plan_order, season, player, planet, **terms)
