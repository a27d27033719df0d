from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.battle_plans.forms import PlanForm
from campaign.models import Asset
from campaign.selectors.ships import ShipChecks
from core.text.numbers import LARGEST_ID
from core.web.fields import AmountField


def _id_field(label: Any, **kwargs: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=LARGEST_ID, **kwargs)


class SendForm(PlanForm):
    prefix = "send"
    ships = AmountField(label=_("Ships"))


def _shown_field() -> forms.IntegerField:
    """A number that the page showed, for `core.actions.stale`."""
    return forms.IntegerField(min_value=0, max_value=LARGEST_ID, required=False, widget=forms.HiddenInput)


class ShipsShown(forms.Form):
    ships = _shown_field()


class EngageForm(ShipsShown):
    clan = _id_field(_("Clan"))


class ScheduleForm(PlanForm):
    prefix = "attack"
    planet = _id_field(_("Planet"))
    ships = AmountField(label=_("Ships"))
    at = forms.DateTimeField(label=_("Turn"))
    when_ready = forms.BooleanField(
        label=_("Take the ships at launch"),
        required=False,
        help_text=_("Nothing is set aside. The attack takes what is in your hangar then, up to this number."),
    )


def initial_schedule(ship_checks: ShipChecks, ships: int) -> dict[str, Any]:
    """With no ships to hand, the form suggests a full hangar, taken at launch."""
    return {"ships": ships or ship_checks.hangar_size.value, "when_ready": not ships}


class PayerForm(forms.Form):
    from_treasury = forms.NullBooleanField(widget=forms.HiddenInput)


class PriceForm(PayerForm):
    price = _shown_field()


class UpgradeForm(PriceForm):
    level = _shown_field()


class BuildForm(PriceForm):
    type = forms.CharField(label=_("Structure"), max_length=50)
    site = AmountField(label=_("Site"), min_value=0, required=False)

    def add_prefix(self, field_name: str) -> str:
        """The page has a button and a price for each type."""
        return f"price-{self.data.get('type')}" if field_name == "price" else field_name


class DepositForm(forms.Form):
    prefix = "deposit"
    credits = AmountField(label=_("Credits to pay in"))


class ResearchForm(forms.Form):
    project = forms.CharField(label=_("Project"), max_length=40)


class StatementFilter(forms.Form):
    prefix = "statement"
    asset = forms.ChoiceField(choices=Asset, required=False)
    before = _id_field(None, required=False)

    def choices(self) -> dict[str, Any]:
        """What the address asks for. A part that makes no sense filters nothing."""
        self.is_valid()
        return {"asset": self.cleaned_data.get("asset", ""), "before": self.cleaned_data.get("before")}
