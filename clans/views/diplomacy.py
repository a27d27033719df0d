"""The diplomacy page, and the targets of the forms for treaties."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from clans.diplomacy import kinds_in_play
from clans.models import Clan, Treaty
from clans.rights import require_clan, signed_in, viewer
from clans.selectors.clans import clans_in_season
from clans.selectors.treaties import open_between, visible_treaties
from clans.services.treaties import accept_treaty, end_treaty, offer_treaty
from clans.views.forms import ChosenClanForm, OfferForm
from clans.views.treaty_rows import offer_label, open_and_visible, proposals, treaty_effects, treaty_rows
from core.actions.current_season import require_season
from core.ruleset import standard
from core.web.as_shown import as_shown
from core.web.forms import form_action, valid_form
from core.web.pages import page_query, page_view
from core.web.requested_season import requested_season

MATRIX_ROWS = 20


@page_view
def diplomacy(request: HttpRequest) -> HttpResponse:
    season, reader = requested_season(request), viewer(request)
    own_id = reader.clan_id if reader else None
    clans = sorted(clans_in_season(season).defer("description"), key=lambda clan: clan.pk != own_id)
    treaties = open_and_visible(season, reader)
    page = Paginator(clans, MATRIX_ROWS).get_page(page_query(request).get("page"))
    rules = season.rules if season else standard()
    effects = treaty_effects(rules)
    columns = _columns(page, clans, treaties)
    context: dict[str, Any] = {
        "season": season,
        "clans": columns,
        "own_id": own_id,
        "page_obj": page,
        "matrix": _matrix(page, columns, treaties),
        "kinds": [(kind.value, kind.label, effects[kind]) for kind in kinds_in_play(rules)],
    }
    if season and reader and own_id:
        rows = treaty_rows(season, reader, own_id, treaties)
        others = [clan for clan in clans if clan.pk != own_id]
        chosen = next((clan for clan in others if str(clan.pk) == page_query(request).get("with")), None)
        context |= {
            "waiting": [row for row in rows if row.to_answer],
            "treaty_rows": [row for row in rows if not row.to_answer],
            "others": others,
            "chosen": chosen,
            "proposals": proposals(season, reader, chosen, treaties) if chosen else [],
        }
    return render(request, "clans/diplomacy.html", context)


def _columns(rows: Iterable[Clan], clans: Sequence[Clan], treaties: Iterable[Treaty]) -> list[Clan]:
    """The rows' own clans and all that they deal with. Any other column would be empty."""
    shown = {clan.pk for clan in rows}
    dealt_with = {pk for treaty in treaties if not shown.isdisjoint(treaty.clan_ids) for pk in treaty.clan_ids}
    return [clan for clan in clans if clan.pk in shown or clan.pk in dealt_with]


def _matrix(
    rows: Iterable[Clan], columns: Sequence[Clan], treaties: Iterable[Treaty]
) -> list[tuple[Clan, list[list[Treaty] | None]]]:
    """For each row's clan, its treaties with each column's; None where a clan meets itself."""
    between = defaultdict(list)
    for treaty in treaties:
        between[treaty.proposer_id, treaty.recipient_id].append(treaty)
        between[treaty.recipient_id, treaty.proposer_id].append(treaty)
    return [
        (row, [None if column.pk == row.pk else between.get((row.pk, column.pk), []) for column in columns])
        for row in rows
    ]


@form_action
def offer(request: HttpRequest) -> HttpResponse | None:
    chosen = valid_form(request, ChosenClanForm).cleaned_data["chosen"]
    if chosen and "kind" not in request.POST:
        return _terms_for(chosen)
    player, data = signed_in(request), valid_form(request, OfferForm).cleaned_data
    if chosen not in (None, data["clan"]):
        messages.warning(request, _("Nothing was sent, because you chose another clan. Here is what you can offer it."))
        return _terms_for(chosen)
    clan = get_object_or_404(Clan, pk=data["clan"])

    def meaning() -> tuple[object, ...]:
        between = open_between(require_season(), require_clan(player), clan.pk)
        return player.clan_id, offer_label(data["kind"], clan, between)

    with as_shown(request, meaning, data["kind"]):
        treaty = offer_treaty(player=player, clan=clan, kind=data["kind"])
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
