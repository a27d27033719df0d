"""Texts that call on their readers. No event holds any of the text."""

from django.utils.translation import gettext_lazy as _

from core.events import EventKind

MENTIONED_ON_BOARD = EventKind("mentioned_on_board", _("%(player)s mentioned you on the board of %(clan)s."), "chat")
ORDERS_PINNED = EventKind("orders_pinned", _("%(player)s gave %(clan)s new standing orders."), "crown")

MENTIONS = (MENTIONED_ON_BOARD,)
