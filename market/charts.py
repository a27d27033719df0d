"""The data of a planet's two charts, in the form that the site's chart script draws."""

from typing import Any

from django.utils.translation import gettext as _

from core.ruleset.campaign import MarketRules
from market.selectors.books import Book, TurnPrice

HEIGHT = 200


def depth_chart(book: Book, rules: MarketRules) -> dict[str, Any] | None:
    """For each price, how much players would buy at it or dearer, and sell at it or cheaper."""
    if not book.deepest:
        return None
    prices = sorted({rules.locals_buy, rules.locals_sell, *(level.price for level in (*book.bids, *book.asks))})
    wanted = [max((level.depth for level in book.bids if level.price >= price), default=0) for price in prices]
    offered = [max((level.depth for level in book.asks if level.price <= price), default=0) for price in prices]
    series = [
        {"label": _("Wanted"), "values": wanted, "colour": "--good", "align": -1},
        {"label": _("On offer"), "values": offered, "colour": "--bad", "align": 1},
    ]
    return {"x": prices, "x_label": _("Price"), "kind": "step-area", "height": HEIGHT, "series": series}


def price_chart(prices: list[TurnPrice]) -> dict[str, Any] | None:
    if not prices:
        return None
    series = [{"label": _("Mean price"), "values": [row.price for row in prices], "colour": "--credits"}]
    return {"x": [row.turn for row in prices], "x_label": _("Turn"), "kind": "area", "height": HEIGHT, "series": series}
