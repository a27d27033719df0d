"""The targets of the forms that found, join and leave a clan, and kick a member."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from clans.models import Clan, Player
from clans.passwords import prove_password
from clans.rights import signed_in
from clans.views.actions import member_of, password_and_icon
from clans.views.forms import ClanForm
from core.actions.current_season import current_season
from core.web.as_shown import as_shown
from core.web.forms import form_action, valid_form
from core.web.limits import client_address
from core.web.slow_forms import slow_form_action
from seasons.membership.services import found_clan, join_clan, kick_member, leave_clan
from seasons.membership.warnings import joining_warning


@slow_form_action(password_and_icon)
def found(request: HttpRequest, slow_result: Callable[[], dict[str, Any]]) -> HttpResponse:
    details = valid_form(request, ClanForm).details()
    with _as_warned(request):
        clan = found_clan(player=signed_in(request), **details, **slow_result())
    messages.success(request, _("You founded %(clan)s.") % {"clan": clan})
    return redirect("clan", clan.pk)


def _as_warned(request: HttpRequest) -> AbstractContextManager[None]:
    return as_shown(request, lambda: (joining_warning(current_season(), signed_in(request)),))


def _proof(request: HttpRequest, pk: int) -> str:
    password = request.POST.get("password", "")
    return prove_password(signed_in(request), get_object_or_404(Clan, pk=pk), password, client_address(request))


@slow_form_action(_proof)
def join(request: HttpRequest, proof: Callable[[], str], pk: int) -> HttpResponse:
    with _as_warned(request):
        clan = join_clan(player=signed_in(request), clan=get_object_or_404(Clan, pk=pk), proof=proof())
    messages.success(request, _("Welcome to %(clan)s.") % {"clan": clan})
    return redirect("clan", pk)


@form_action
def leave(request: HttpRequest, pk: int) -> HttpResponse:
    # The last member's leaving dissolves the clan.
    with as_shown(request, lambda: (Player.objects.filter(clan=pk).count() == 1,)):
        leave_clan(player=member_of(request, pk))
    messages.success(request, _("You have left the clan."))
    return redirect("clans")


@form_action
def kick(request: HttpRequest, pk: int, member_id: int) -> None:
    member = get_object_or_404(Player, pk=member_id)
    kick_member(player=member_of(request, pk), member=member)
    messages.success(request, _("%(player)s is out of the clan.") % {"player": member})
