"""A form does what its page showed: it carries what the player saw, and is refused if that has changed."""

from django.utils.functional import Promise
from django.utils.translation import gettext as _

from core.actions.refusals import Refusal


def require_as_shown(shown: object, now: object, code: str, message: str | Promise, **params: object) -> None:
    """`shown` is None for a caller that states nothing. The message may name `%(shown)s` and `%(now)s`."""
    if shown is not None and shown != now:
        raise Refusal(code, message, shown=shown, now=now, **params)


def require_price(shown: int | None, now: int) -> None:
    message = _("The price has changed from %(shown)s to %(now)s credits, so nothing was paid.")
    require_as_shown(shown, now, "price_changed", message)


def require_ship_count(shown: int | None, now: int) -> None:
    message = _("The number of ships has changed from %(shown)s to %(now)s, so none were spent.")
    require_as_shown(shown, now, "ships_changed", message)
