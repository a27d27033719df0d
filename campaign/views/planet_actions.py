"""The targets of a planet's forms."""

from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaign.forms import BuildForm, EngageForm, PayerForm, SendForm
from campaign.models import Planet, Structure
from campaign.services import ships, structures
from clans.models import Clan
from clans.rights import signed_in
from core.web.forms import form_action, valid_form


@form_action
def send(request: HttpRequest, pk: int) -> None:
    wanted = valid_form(request, SendForm).cleaned_data
    fleet = ships.send_ships(player=signed_in(request), planet=get_object_or_404(Planet, pk=pk), **wanted)
    messages.success(request, _("Your fleet is in orbit over %(planet)s.") % {"planet": fleet.planet})


@form_action
def engage(request: HttpRequest, pk: int) -> None:
    clan = get_object_or_404(Clan, pk=valid_form(request, EngageForm).cleaned_data["clan"])
    ships.engage_fleet(player=signed_in(request), planet=get_object_or_404(Planet, pk=pk), clan=clan)
    messages.success(request, _("The fleet of %(clan)s is destroyed.") % {"clan": clan})


@form_action
def bomb(request: HttpRequest, pk: int) -> None:
    hit = ships.bomb_planet(player=signed_in(request), planet=get_object_or_404(Planet, pk=pk))
    _report(request, _("Your bombs destroyed: %(structure)s."), hit)


@form_action
def build(request: HttpRequest, pk: int) -> None:
    wanted = valid_form(request, BuildForm).cleaned_data
    built = structures.build_structure(
        player=signed_in(request),
        planet=get_object_or_404(Planet, pk=pk),
        type_key=wanted["type"],
        site=wanted["site"],
        from_treasury=wanted["from_treasury"],
    )
    _report(request, _("Built: %(structure)s."), built)


@form_action
def upgrade(request: HttpRequest, pk: int) -> None:
    structure, payer = get_object_or_404(Structure, pk=pk), valid_form(request, PayerForm).cleaned_data
    upgraded = structures.upgrade_structure(player=signed_in(request), structure=structure, **payer)
    _report(request, _("Upgraded: %(structure)s."), upgraded)


@form_action
def repair(request: HttpRequest, pk: int) -> None:
    structure, payer = get_object_or_404(Structure, pk=pk), valid_form(request, PayerForm).cleaned_data
    repaired = structures.repair_structure(player=signed_in(request), structure=structure, **payer)
    _report(request, _("Repaired: %(structure)s."), repaired)


@form_action
def clear(request: HttpRequest, pk: int) -> None:
    structures.clear_site(player=signed_in(request), structure=get_object_or_404(Structure, pk=pk))
    messages.success(request, _("The site is free again."))


def _report(request: HttpRequest, sentence: str, structure: Structure) -> None:
    name = structure.type_in(structure.season.rules).name.translated(get_language())
    messages.success(request, sentence % {"structure": name})
