"""A plan's fields, which other forms inherit. What the rules and the map allow is the services' to say."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from campaign.battle_plans.plan import NO_PLAN, BattlePlan
from campaign.models import Planet

_TRIED = "tried_plan"


class _KeysField(forms.MultipleChoiceField):
    def valid_value(self, value: Any) -> bool:
        return value.isidentifier()


class PlanForm(forms.Form):
    style = forms.CharField(label=_("Style"), max_length=40, required=False)
    lines = _KeysField(label=_("Unit lines to favour"), required=False)
    lane = forms.IntegerField(label=_("Lane to press"), required=False)
    targets = _KeysField(label=_("Structures to go for"), required=False)

    @property
    def plan(self) -> BattlePlan:
        return BattlePlan.read(self.cleaned_data)


def remember_tried_plan(request: HttpRequest, planet: Planet, plan: BattlePlan) -> None:
    request.session[_TRIED] = [planet.pk, plan.document]


def tried_plan(request: HttpRequest, planet: Planet) -> BattlePlan:
    """The plan whose odds the reader last asked for, if that was here. The planet's forms start from it."""
    planet_id, document = request.session.get(_TRIED, (None, None))
    return BattlePlan.read(document) if planet_id == planet.pk else NO_PLAN
