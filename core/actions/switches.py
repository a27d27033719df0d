"""Refusing what the season's rules have switched off."""

from django.utils.translation import gettext_lazy as _

from core.actions.refusals import Refusal
from core.ruleset import Ruleset
from core.ruleset.switches import Switch

_REFUSALS = {
    "market": _("This season is played without the market."),
    "research": _("This season is played without research."),
    "structures": _("This season is played without structures."),
    "treaties": _("This season is played without treaties."),
    "chickens": _("This season is played without chickens."),
}


def require_enabled(rules: Ruleset, switch: Switch) -> None:
    if not rules.switches[switch]:
        raise Refusal(f"{switch}_off", _REFUSALS[switch])
