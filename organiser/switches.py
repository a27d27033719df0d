"""The switches of a season's rules, as checkboxes and as words."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.ruleset import Ruleset

# Each is a key of the ruleset.
SWITCHES = {
    "market.enabled": _("Market"),
    "market.locals_selling": _("Buying influence from the locals"),
    "research.enabled": _("Research"),
    "structures.enabled": _("Structures"),
    "treaties.enabled": _("Treaties"),
    "chickens.enabled": _("Chickens"),
}


def without_field() -> forms.MultipleChoiceField:
    """A tick switches off, so that a form which leaves the field out takes nothing away."""
    return forms.MultipleChoiceField(
        label=_("Play without"),
        required=False,
        choices=list(SWITCHES.items()),
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Players see nothing of what you tick. Without structures, every unit is open to all."),
    )


def switched_off(rules: Ruleset) -> list[str]:
    return [switch for switch in SWITCHES if not getattr(getattr(rules, switch.split(".")[0]), switch.split(".")[1])]


def switching(*, off: Iterable[str], on: Iterable[str] = ()) -> dict[str, dict[str, Any]]:
    """The changes to lay over a ruleset."""
    tables: dict[str, dict[str, Any]] = {}
    for switch, enabled in (dict.fromkeys(off, False) | dict.fromkeys(on, True)).items():
        table, key = switch.split(".")
        tables.setdefault(table, {})[key] = enabled
    return tables
