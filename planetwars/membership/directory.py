"""The list of clans, and the page that founds one."""

from collections import Counter
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.selectors.influence import planets_by_clan
from clans.models import Clan
from clans.rights import signed_in, viewer
from clans.selectors.clans import clans_of, fresh_look, with_rosters
from clans.views.forms import ClanForm, initial_look
from core.names import name_key
from core.refusals import refusal_of
from core.seasons import current_season, requested_season, rules_of
from core.web.forms import page_form
from planetwars.membership.checks import check_found, check_room
from planetwars.membership.warnings import joining_warning

CLANS_PER_PAGE = 24


@require_safe
def clan_list(request: HttpRequest) -> HttpResponse:
    season, current, reader = requested_season(request), current_season(), viewer(request)
    own_id = reader.clan_id if reader else None
    dissolved, wanted = "dissolved" in request.GET, name_key(request.GET.get("q", ""))
    planets = planets_by_clan(season) if season else Counter()
    listed = clans_of(season if request.GET.get("season") else None)
    names = (Clan.objects.exclude(dissolved_at=None) if dissolved else listed).values_list("pk", "name_key", "tag_key")
    ranking = sorted((pk != own_id, -planets[pk], name, pk) for pk, name, tag in names if wanted in f"{name}\n{tag}")
    page = Paginator([pk for *_, pk in ranking], CLANS_PER_PAGE).get_page(request.GET.get("page"))
    shown = with_rosters(Clan.objects.all()).in_bulk(list(page))
    seeker = reader if reader and own_id is None and not dissolved else None
    cards: list[dict[str, Any]] = []
    for clan in (shown[pk] for pk in page):
        members = list(clan.members.all())
        no_room = seeker and refusal_of(check_room, rules_of(current), seeker, clan, members)
        cards.append({"clan": clan, "members": len(members), "planets": planets[clan.pk], "no_room": no_room})
    context = {
        "season": season,
        "cards": cards,
        "page_obj": page,
        "dissolved": dissolved,
        "own_id": own_id,
        "found_refusal": reader and refusal_of(check_found, current, reader),
    }
    return render(request, "clans/list.html", context)


@require_safe
@login_required
def new_clan(request: HttpRequest) -> HttpResponse:
    season, player = current_season(), signed_in(request)
    context = {
        "form": page_form(request, ClanForm, initial=initial_look(*fresh_look())),
        "refusal": refusal_of(check_found, season, player),
        "warning": joining_warning(season, player) if player.clan_id is None else "",
    }
    return render(request, "clans/found.html", context)
