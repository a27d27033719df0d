"""The forms of a match's page."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from battles.matches import forms
from battles.matches.services import line_ups, reports, times
from battles.matches.services.evidence import read_screenshot
from battles.models import Battle
from battles.services import chat
from clans.models import Player
from clans.rights import signed_in
from core.web.forms import form_action, page_address, valid_form
from core.web.slow_forms import slow_form_action


@form_action
def sign_up(request: HttpRequest, pk: int) -> None:
    battle, choice = _battle(pk), valid_form(request, forms.PlaceForm).cleaned_data
    member = get_object_or_404(Player, pk=choice["player"]) if choice["player"] else None
    if line_ups.sign_up(player=signed_in(request), battle=battle, member=member, side=choice["side"] or None):
        messages.success(request, _("%(player)s is in the team.") % {"player": member or request.user})
    else:
        messages.success(request, _("You have offered to stand in. An officer of that side decides."))


@form_action
def remove(request: HttpRequest, pk: int, member: int) -> None:
    leaving = get_object_or_404(Player, pk=member)
    line_ups.remove_from_line_up(player=signed_in(request), battle=_battle(pk), member=leaving)
    messages.success(request, _("%(player)s is out of the match.") % {"player": leaving})


@form_action
def propose(request: HttpRequest, pk: int) -> None:
    times.propose_time(player=signed_in(request), battle=_battle(pk), at=valid_form(request, forms.TimeForm).moment())
    messages.success(request, _("Your time is proposed."))


@form_action
def accept(request: HttpRequest, pk: int, proposal: int) -> None:
    times.accept_time(player=signed_in(request), battle=_battle(pk), proposal_id=proposal)
    messages.success(request, _("The time is agreed."))


@form_action
def check_in(request: HttpRequest, pk: int) -> None:
    times.check_in(player=signed_in(request), battle=_battle(pk))
    messages.success(request, _("You are checked in."))


@form_action
def extend(request: HttpRequest, pk: int) -> None:
    battle, asked = _battle(pk), valid_form(request, forms.ExtensionForm).cleaned_data
    extended = times.extend_deadline(player=signed_in(request), battle=battle, **asked)
    messages.success(request, _("The deadline is extended.") if extended else _("The other side has yet to agree."))


def _screenshot(request: HttpRequest, pk: int) -> bytes | None:
    upload = request.FILES.get("screenshot")
    return read_screenshot(_battle(pk), signed_in(request), upload) if upload else None


@slow_form_action(_screenshot)
def report(request: HttpRequest, webp: Callable[[], bytes | None], pk: int) -> None:
    battle, player = _battle(pk), signed_in(request)
    reports.require_reporter(player, battle)
    form = valid_form(request, forms.ReportForm, battle=battle)
    result = {"winner": form.cleaned_data["winner"], "destroyed": form.cleaned_data.get("destroyed", [])}
    battle = reports.report_result(player=player, battle=battle, evidence=form.evidence(webp()), **result)
    messages.success(request, _("Your report is in.") if battle.running else _("The result is recorded."))


@form_action
def confirm(request: HttpRequest, pk: int) -> None:
    battle, shown = _battle(pk), valid_form(request, forms.AnswerForm).cleaned_data["report"]
    reports.confirm_report(player=signed_in(request), battle=battle, report_id=shown)
    reopened = _battle(pk).running
    messages.success(request, _("The match is open again.") if reopened else _("The result is recorded."))


@slow_form_action(_screenshot)
def dispute(request: HttpRequest, webp: Callable[[], bytes | None], pk: int) -> None:
    battle, form = _battle(pk), valid_form(request, forms.DisputeForm)
    reason = form.cleaned_data["reason"]
    reports.dispute_report(player=signed_in(request), battle=battle, reason=reason, evidence=form.evidence(webp()))
    messages.success(request, _("The referees have been told."))


@form_action
def say(request: HttpRequest, pk: int) -> HttpResponse:
    chat.say(player=signed_in(request), battle=_battle(pk), **valid_form(request, forms.ChatForm).cleaned_data)
    return HttpResponseRedirect(f"{page_address(request)}#match-chat")


def _battle(pk: int) -> Battle:
    return get_object_or_404(Battle, pk=pk)
