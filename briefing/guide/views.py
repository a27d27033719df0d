"""The guide's buttons."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.views.base import sign_in
from battles.models import Battle
from briefing.guide import absence, services
from briefing.guide.steps import SKIPPABLE, GuideStep
from campaign.forms import ShipsShown
from campaign.models import Planet
from campaign.selectors.attack_strength import attack_strength
from clans.models import Player
from clans.rights import signed_in
from core.actions.gate import action
from core.actions.stale import require_ship_count
from core.web.forms import form_action, valid_form
from core.web.limits import client_address
from core.web.questions import ask_first


class SkipForm(forms.Form):
    step = forms.ChoiceField(choices=[(step.value, step.value) for step in SKIPPABLE])


@require_POST
def play_now(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("galaxy")
    return sign_in(request, services.play_now(address=client_address(request)), reverse("galaxy"))


@form_action
def settle(request: HttpRequest) -> HttpResponse:
    services.settle_guest(player=signed_in(request))
    return redirect("galaxy")


@form_action
def suggest(request: HttpRequest) -> HttpResponse:
    return _on_the_map(services.suggest_target(player=signed_in(request)))


@form_action
def attack(request: HttpRequest, pk: int) -> HttpResponse:
    planet = get_object_or_404(Planet, pk=pk)
    _attack_as_shown(request, player=signed_in(request), planet=planet, **valid_form(request, ShipsShown).cleaned_data)
    return _on_the_map(planet)


@action
def _attack_as_shown(request: HttpRequest, *, player: Player, planet: Planet, ships: int | None) -> None:
    placed = services.attack_at_once(player=player, planet=planet)
    require_ship_count(ships, placed.ships)
    ask_first(request, too_small=attack_strength(planet.season, planet, player.clan_id).warning)


@form_action
def see_result(request: HttpRequest, pk: int) -> HttpResponse:
    battle = get_object_or_404(Battle.objects.only("pk"), pk=pk)
    services.pass_steps(player=signed_in(request), steps=[GuideStep.RESULT])
    return redirect("battle", battle.pk)


@form_action
def skip(request: HttpRequest) -> None:
    services.pass_steps(player=signed_in(request), steps=[valid_form(request, SkipForm).cleaned_data["step"]])


@form_action
def hide(request: HttpRequest, hidden: bool) -> None:
    services.hide_guide(player=signed_in(request), hidden=hidden)
    if hidden:
        messages.info(request, _("The guide is hidden. Your account page can bring it back."))


@form_action
def dismiss_away(request: HttpRequest) -> None:
    absence.mark_seen(request.session)


def _on_the_map(planet: Planet) -> HttpResponse:
    return HttpResponseRedirect(f"{reverse('galaxy')}?planet={planet.pk}")
