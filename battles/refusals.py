"""The engine's illegal orders as the site's refusals, in the player's language."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from battles.engine import IllegalOrder
from core.actions.refusals import Malformed, Refusal
from core.ruleset.battle import BattleRules
from core.ruleset.values import LARGEST

SENTENCES = {
    "malformed_orders": _("Orders must be a list."),
    "too_many_orders": _("At most %(limit)s orders can be given at once."),
    "malformed_order": _("An order is one of deploy (with a lane), upgrade, raid, keep, raze and resign."),
    "unknown_commander": _("This battle has no such commander."),
    "battle_over": _("The battle is over."),
    "not_your_turn": _("It is the other side's turn."),
    "turn_ended": _("This commander has already ended the turn."),
    "unknown_unit": _("There is no such unit."),
    "unit_locked": _("This commander has not unlocked %(unit)s."),
    "unknown_lane": _("The lane must be a whole number from 0 to %(last)s."),
    "field_occupied": _("The base field of that lane is not free."),
    "not_enough_gold": _("That costs %(price)s gold; the commander has %(gold)s."),
    "unknown_upgrade": _("An upgrade is income, damage or health."),
    "swarm_cannot_upgrade": _("The swarm buys no upgrades."),
    "unknown_raid_mode": _("Raiding is off, enemy or all."),
    "unknown_capture": _("This commander has no such capture to decide on."),
}
_NEVER_LEGAL = {
    "malformed_orders",
    "too_many_orders",
    "malformed_order",
    "unknown_commander",
    "unknown_unit",
    "unknown_lane",
    "unknown_upgrade",
    "unknown_raid_mode",
}


@contextmanager
def refusing_illegal_orders(rules: BattleRules, orders: Any) -> Iterator[None]:
    """An order that no turn of this battle could allow is malformed; any other is refused by a rule."""
    try:
        yield
    except IllegalOrder as error:
        no_id = error.code == "unknown_capture" and not all(map(_is_id, orders[error.index].values()))
        kind = Malformed if error.code in _NEVER_LEGAL or no_id else Refusal
        raise kind(error.code, SENTENCES[error.code], **_params(error, rules)) from None


def cause_of(error: IllegalOrder, rules: BattleRules) -> str:
    return SENTENCES[error.code] % _params(error, rules)


def _params(error: IllegalOrder, rules: BattleRules) -> dict[str, Any]:
    params = dict(error.params)
    if unit := rules.units.get(params.get("unit", "")):
        params["unit"] = unit.name.translated(get_language())
    return params


def _is_id(value: object) -> bool:
    return type(value) is int and 0 < value <= LARGEST
