from django.utils.translation import gettext_lazy as _

from core.events import EventKind

# Its `book` is the planet's id, and no tag, which would bury the planet's history. Without one, any book may differ.
BOOK_CHANGED = EventKind("book_changed", _("An order book changed."), "market", newsworthy=False)
ORDER_FILLED = EventKind(
    "order_filled", _("Your order on %(planet)s traded %(points)s influence for %(credits)s credits."), "trade"
)
ORDERS_SHRUNK = EventKind(
    "orders_shrunk", _("You lost influence on %(planet)s, so your sell orders there shrank by %(points)s."), "market"
)
