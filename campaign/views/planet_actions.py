"""The targets of a planet's forms."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaign.forms import BuildForm, EngageForm, PriceForm, SendForm, ShipsShown, UpgradeForm
from campaign.models import Planet, Structure
from campaign.selectors.attack_strength import attack_strength
from campaign.services import ships, structures
from clans.models import Clan
from clans.rights import signed_in
from core.actions.gate import action
from core.web.as_shown import as_shown
from core.web.forms import form_action, page_address, valid_form
from core.web.questions import ask_first


@form_action
def send(request: HttpRequest, pk: int) -> None:
    form, planet = valid_form(request, SendForm), get_object_or_404(Planet, pk=pk)
    _send_or_ask(request, player=signed_in(request), planet=planet, ships=form.cleaned_data["ships"], plan=form.plan)


@action
def _send_or_ask(request: HttpRequest, **wanted: Any) -> None:
    fleet = ships.send_ships(**wanted)
    sentence = _("Your fleet is in orbit over %(planet)s.") % {"planet": fleet.planet}
    warning = attack_strength(fleet.season, fleet.planet, fleet.clan_id).warning
    ask_first(request, too_small=warning)
    messages.add_message(request, messages.WARNING if warning else messages.SUCCESS, f"{sentence} {warning}".strip())


@form_action
def engage(request: HttpRequest, pk: int) -> None:
    wanted = valid_form(request, EngageForm).cleaned_data
    clan = get_object_or_404(Clan, pk=wanted["clan"])
    ships.engage_fleet(
        player=signed_in(request), planet=get_object_or_404(Planet, pk=pk), clan=clan, ships=wanted["ships"]
    )
    messages.success(request, _("The fleet of %(clan)s is destroyed.") % {"clan": clan})


@form_action
def bomb(request: HttpRequest, pk: int) -> None:
    shown = valid_form(request, ShipsShown).cleaned_data
    hit = ships.bomb_planet(player=signed_in(request), planet=get_object_or_404(Planet, pk=pk), **shown)
    _report(request, _("Your bombs destroyed: %(structure)s."), hit)


@form_action
def build(request: HttpRequest, pk: int) -> HttpResponse:
    wanted = valid_form(request, BuildForm).cleaned_data
    built = structures.build_structure(
        player=signed_in(request),
        planet=get_object_or_404(Planet, pk=pk),
        type_key=wanted["type"],
        site=wanted["site"],
        from_treasury=wanted["from_treasury"],
        price=wanted["price"],
    )
    _report(request, _("Built: %(structure)s."), built)
    return HttpResponseRedirect(f"{page_address(request)}#structure-{built.pk}")


@form_action
def upgrade(request: HttpRequest, pk: int) -> None:
    structure, wanted = get_object_or_404(Structure, pk=pk), valid_form(request, UpgradeForm).cleaned_data
    upgraded = structures.upgrade_structure(player=signed_in(request), structure=structure, **wanted)
    _report(request, _("Upgraded: %(structure)s."), upgraded)


@form_action
def repair(request: HttpRequest, pk: int) -> None:
    structure, wanted = get_object_or_404(Structure, pk=pk), valid_form(request, PriceForm).cleaned_data
    repaired = structures.repair_structure(player=signed_in(request), structure=structure, **wanted)
    _report(request, _("Repaired: %(structure)s."), repaired)


@form_action
def clear(request: HttpRequest, pk: int) -> None:
    def condition() -> tuple[object, ...]:
        structure = get_object_or_404(Structure, pk=pk)
        return structure.level, structure.working

    with as_shown(request, condition):
        structures.clear_site(player=signed_in(request), structure=get_object_or_404(Structure, pk=pk))
    messages.success(request, _("The site is free again."))


def _report(request: HttpRequest, sentence: str, structure: Structure) -> None:
    name = structure.type_in(structure.season.rules).name.translated(get_language())
    messages.success(request, sentence % {"structure": name})
