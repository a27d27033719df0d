"""The referee's form, which shows what a ruling changes before it can be made."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from battles.matches import forms
from battles.matches.models import Match
from battles.matches.selectors.effects import explain_effects
from battles.matches.selectors.listing import listed_matches
from battles.matches.selectors.referees import check_referee, is_party
from battles.matches.services.rulings import effects_print, preview_ruling, rule_on_match, stands_as_forfeit
from battles.matches.views.stories import stories_of
from clans.rights import signed_in
from core.actions.refusals import Refusal
from core.web.forms import form_action, page_form, valid_form
from core.web.links import page_url
from core.web.pages import page_query, page_view


@page_view
@login_required
def ruling_page(request: HttpRequest, pk: int) -> HttpResponse:
    match, referee, query = get_object_or_404(listed_matches(), pk=pk), signed_in(request), page_query(request)
    check_referee(match, referee)
    present = {"winner": match.result, "destroyed": (match.battle.outcome or {}).get("destroyed")}
    initial = present | {"forfeit": stands_as_forfeit(match) is not None}
    choice = forms.DecisionForm(query if "winner" in query else None, match=match, initial=initial)
    context = {
        "match": match,
        "battle": match.battle,
        "stories": stories_of([match])[pk],
        "own_match": is_party(match, referee),
        "choice": choice,
    }
    return render(
        request, "matches/ruling.html", context | (_preview(request, match, choice) if choice.is_valid() else {})
    )


@form_action
def rule(request: HttpRequest, pk: int) -> HttpResponse:
    match, referee = get_object_or_404(Match, pk=pk), signed_in(request)
    check_referee(match, referee)
    form = valid_form(request, forms.RulingForm, match=match)
    reason, previewed = form.cleaned_data["reason"], form.cleaned_data["previewed"] or None
    rule_on_match(player=referee, battle_id=pk, reason=reason, previewed=previewed, **form.decision())
    messages.success(request, _("Your ruling is made."))
    return HttpResponseRedirect(page_url("battle", pk))


def _preview(request: HttpRequest, match: Match, choice: forms.DecisionForm) -> dict[str, Any]:
    try:
        effects = preview_ruling(player=signed_in(request), battle_id=match.pk, **choice.decision())
    except Refusal as refusal:
        choice.add_error(None, str(refusal))
        return {}
    return {
        "effects": explain_effects(match, effects),
        "previewed": effects_print(effects),
        "decision": choice.cleaned_data,
        "decision_label": dict(forms.DECISIONS)[choice.cleaned_data["winner"]],
        "form": page_form(request, forms.RulingForm, match=match),
    }
