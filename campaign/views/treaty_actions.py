"""The targets of the diplomacy page's forms. They stand here, since terms move credits through the ledger."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.services.treaties import accept_treaty, end_treaty, offer_treaty
from clans.models import Clan, Treaty
from clans.rights import require_clan, signed_in, viewer
from clans.selectors.treaties import open_between, visible_treaties
from clans.views.forms import ChosenClanForm, OfferForm
from clans.views.treaty_rows import offer_label
from core.actions.current_season import require_season
from core.web.as_shown import as_shown
from core.web.forms import form_action, valid_form


@form_action
def offer(request: HttpRequest) -> HttpResponse | None:
    chosen = valid_form(request, ChosenClanForm).cleaned_data["chosen"]
    if chosen and "kind" not in request.POST:
        return _terms_for(chosen)
    player, form = signed_in(request), valid_form(request, OfferForm)
    data = form.cleaned_data
    if chosen not in (None, data["clan"]):
        messages.warning(request, _("Nothing was sent, because you chose another clan. Here is what you can offer it."))
        return _terms_for(chosen)
    clan = get_object_or_404(Clan, pk=data["clan"])

    def meaning() -> tuple[object, ...]:
        between = open_between(require_season(), require_clan(player), clan.pk)
        return player.clan_id, offer_label(data["kind"], clan, between)

    with as_shown(request, meaning, data["kind"]):
        treaty = offer_treaty(player=player, clan=clan, kind=data["kind"], terms=form.terms(), note=data["note"])
    if treaty.kind == Treaty.Kind.WAR:
        message = _("You have declared war on %(clan)s.")
    else:
        message = _("Your offer is with %(clan)s.") if treaty.is_offer else _("You accepted the offer of %(clan)s.")
    messages.success(request, message % {"clan": clan})
    return None


def _terms_for(clan_id: int) -> HttpResponse:
    return redirect(f"{reverse('diplomacy')}?with={clan_id}#offer")


@form_action
def accept(request: HttpRequest, pk: int) -> None:
    treaty = accept_treaty(player=signed_in(request), treaty=_treaty(request, pk))
    messages.success(request, _("You accepted the offer of %(clan)s.") % {"clan": treaty.proposer})


@form_action
def end(request: HttpRequest, pk: int) -> None:
    # Withdrawing an offer that has just been accepted would give notice on a treaty.
    with as_shown(request, lambda: (_treaty(request, pk).status,)):
        treaty = end_treaty(player=signed_in(request), treaty=_treaty(request, pk))
    messages.success(request, _("The offer is off the table.") if treaty.outcome else _("It ends at the next turn."))


def _treaty(request: HttpRequest, pk: int) -> Treaty:
    return get_object_or_404(visible_treaties(viewer(request)), pk=pk)
