"""The diplomacy page."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clans.diplomacy import kinds_in_play
from clans.models import Clan, Treaty
from clans.rights import viewer
from clans.selectors.clans import clans_in_season
from clans.views.treaty_rows import open_and_visible, proposals, treaty_effects, treaty_rows
from core.ruleset import standard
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
            "countering": "counter" in page_query(request),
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
