"""The targets of the plans' forms."""

from datetime import datetime
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.models import Marker, Planet
from campaign.plans.joining import join_attack
from campaign.plans.lookups import own_plan, visible_attack
from campaign.plans.markers import LONGEST_NOTE, place_marker, remove_marker
from campaign.plans.sharing import Plan, share_plan, stop_sharing
from campaign.views.attack_checks import confirm_attack
from clans.models import Clan
from clans.rights import signed_in
from core.actions.gate import action
from core.actions.stale import require_as_shown
from core.web.fields import AmountField
from core.web.forms import form_action, valid_form


class JoinForm(forms.Form):
    ships = AmountField(label=gettext_lazy("Ships"))
    when_ready = forms.BooleanField(required=False)
    at = forms.DateTimeField(label=gettext_lazy("Turn"), required=False)


class MarkerForm(forms.Form):
    prefix = "marker"
    kind = forms.ChoiceField(label=gettext_lazy("Marker"), choices=Marker.Kind)
    note = forms.CharField(
        label=gettext_lazy("Note"), max_length=LONGEST_NOTE, required=False, widget=forms.TextInput({"dir": "auto"})
    )

    def __init__(self, *args: Any, structures: bool = True, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        kinds = [(kind.value, kind.label) for kind in Marker.Kind if structures or kind != Marker.Kind.BUILD]
        self.fields["kind"].widget.choices = kinds


@form_action
def join(request: HttpRequest, pk: int) -> None:
    attack = visible_attack(request, pk)
    _join_as_shown(request, player=signed_in(request), attack=attack, **valid_form(request, JoinForm).cleaned_data)


@action
def _join_as_shown(request: HttpRequest, *, at: datetime | None, **wanted: Any) -> None:
    share = join_attack(**wanted)
    require_as_shown(at, share.at, "turn_changed", _("The attack has moved to another time, so you have not joined."))
    confirm_attack(request, share)


@form_action
def mark(request: HttpRequest, pk: int) -> None:
    planet = get_object_or_404(Planet, pk=pk)
    place_marker(player=signed_in(request), planet=planet, **valid_form(request, MarkerForm).cleaned_data)
    messages.success(request, _("Your clan now sees the marker on %(planet)s.") % {"planet": planet})


@form_action
def unmark(request: HttpRequest, pk: int) -> None:
    remove_marker(player=signed_in(request), marker=own_plan(request, Marker, pk))


@form_action
def share(request: HttpRequest, pk: int, clan_id: int, model: type[Plan]) -> None:
    plan = own_plan(request, model, pk)
    share_plan(player=signed_in(request), plan=plan, ally=get_object_or_404(Clan, pk=clan_id))


@form_action
def unshare(request: HttpRequest, pk: int, clan_id: int, model: type[Plan]) -> None:
    plan = own_plan(request, model, pk)
    stop_sharing(player=signed_in(request), plan=plan, ally=get_object_or_404(Clan, pk=clan_id))
