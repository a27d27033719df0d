"""The list of clans, and the page that founds one."""

from collections import Counter
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clans.membership_checks import check_found, check_room
from clans.models import Clan
from clans.placement import Placement
from clans.rights import signed_in, viewer
from clans.selectors.clans import clans_in_season, fresh_look, members_of, with_rosters
from clans.views.forms import ClanForm, initial_look
from core.actions.current_season import current_season, rules_of
from core.actions.refusals import refusal_of
from core.text.names import name_key
from core.web.forms import page_form
from core.web.pages import page_query, page_view
from core.web.requested_season import named_season, requested_season

CLANS_PER_PAGE = 24


@page_view
def clan_list(request: HttpRequest) -> HttpResponse:
    season, current, reader = requested_season(request), current_season(), viewer(request)
    own_id = reader.clan_id if reader else None
    dissolved, wanted = "dissolved" in page_query(request), name_key(page_query(request).get("q", ""))
    planets = Counter(dict(season.planets.values_list("clan").annotate(Count("pk")).order_by()) if season else {})
    listed = clans_in_season(named_season(request))
    names = (Clan.objects.exclude(dissolved_at=None) if dissolved else listed).values_list("pk", "name_key", "tag_key")
    ranking = sorted((pk != own_id, -planets[pk], name, pk) for pk, name, tag in names if wanted in f"{name}\n{tag}")
    page = Paginator([pk for *_, pk in ranking], CLANS_PER_PAGE).get_page(page_query(request).get("page"))
    shown = with_rosters(Clan.objects.all(), named_season(request)).in_bulk(list(page))
    seeker = reader if reader and own_id is None and not dissolved else None
    requests = dict(seeker.join_requests.values_list("clan_id", "kind")) if seeker else {}
    placement = seeker and Placement(rules_of(current), seeker)
    cards: list[dict[str, Any]] = []
    for clan in (shown[pk] for pk in page):
        members = members_of(clan)
        no_room = seeker and refusal_of(check_room, rules_of(current), seeker, clan, members)
        facts: dict[str, Any] = {"members": len(members), "planets": planets[clan.pk], "no_room": no_room}
        facts["misplaced"] = placement and refusal_of(placement.check, clan)
        cards.append({"clan": clan, "request": requests.get(clan.pk), **facts})
    context = {
        "season": season,
        "cards": cards,
        "page_obj": page,
        "dissolved": dissolved,
        "search": page_query(request).get("q", ""),
        "own_id": own_id,
        "found_refusal": reader and refusal_of(check_found, current, reader),
    }
    return render(request, "clans/list.html", context)


@page_view
@login_required
def new_clan(request: HttpRequest) -> HttpResponse:
    season, player = current_season(), signed_in(request)
    context = {
        "form": page_form(request, ClanForm, initial=initial_look(*fresh_look())),
        "refusal": refusal_of(check_found, season, player),
    }
    return render(request, "clans/found.html", context)
