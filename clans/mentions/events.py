"""Texts that call on their readers. No event holds any of the text."""

from django.utils.translation import gettext_lazy as _

from core.events import EventKind

MENTIONED_ON_BOARD = EventKind("mentioned_on_board", _("%(player)s mentioned you on the board of %(clan)s."), "chat")
MENTIONED_IN_MESSAGE = EventKind("mentioned_in_message", _("%(player)s mentioned you in a message."), "mail")
MENTIONED_IN_THREAD = EventKind(
    "mentioned_in_thread", _("%(player)s mentioned you in the thread with %(clan)s."), "mail"
)
ORDERS_PINNED = EventKind("orders_pinned", _("%(player)s gave %(clan)s new standing orders."), "crown")

MENTIONS = (MENTIONED_ON_BOARD, MENTIONED_IN_MESSAGE, MENTIONED_IN_THREAD)
