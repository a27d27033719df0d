"""Whole numbers as people type them."""

import re

from django.utils.translation import gettext as _

from core.actions.refusals import Malformed
from core.ruleset.values import LARGEST

LARGEST_ID = 2**63 - 1

_PLAIN = re.compile(r"[+-]?[0-9]{1,30}")
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}(?P<mark>[,. '’])[0-9]{3}((?P=mark)[0-9]{3}){0,9}")


def parse_typed(text: str, *, decimal_mark: str = ".") -> int:
    """Read `1000`, `1,000`, `1.000` or `1 000`, unless the only mark is the one that the reader's fractions have."""
    cleaned = " ".join(text.split())
    if _PLAIN.fullmatch(cleaned):
        return int(cleaned)
    grouped = _GROUPED.fullmatch(cleaned)
    if grouped is None:
        raise Malformed("not_a_number", _("“%(text)s” is not a whole number."), text=cleaned[:40])
    digits = cleaned.replace(grouped["mark"], "")
    if cleaned.count(decimal_mark) == 1:
        if decimal_mark == ",":
            message = _("“%(text)s” could be a fraction or %(digits)s. Leave out the comma.")
        else:
            message = _("“%(text)s” could be a fraction or %(digits)s. Leave out the dot.")
        raise Malformed("ambiguous_number", message, text=cleaned, digits=digits)
    return int(digits)


def is_id(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,19}", text)) and int(text) <= LARGEST_ID


def parse_id(text: str, name: str) -> int:
    if not is_id(text):
        raise Malformed("invalid", _("`%(name)s` must be an id."), name=name)
    return int(text)


def require_amount(amount: int) -> None:
    """Guard a service against an amount that no form or serializer would have let through."""
    if type(amount) is not int or not 1 <= amount <= LARGEST:
        raise Malformed("invalid_amount", _("The amount must be a whole number from 1 to %(most)s."), most=LARGEST)
