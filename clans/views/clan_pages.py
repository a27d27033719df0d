"""A clan's page: one hero, and a view for each tab beneath it."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from clans.membership_checks import check_join, check_kick, check_leave, is_experienced
from clans.mentions.readers import names_on_board
from clans.models import Clan, Player
from clans.probation import probation_left
from clans.rights import require_member, require_officer, signed_in, viewer
from clans.selectors.board import board_posts, standing_orders
from clans.selectors.clans import members_of, with_rosters
from clans.selectors.join_requests import admission_to, visible_requests
from clans.services.board import check_delete
from clans.services.presence import is_present
from clans.services.roles import check_appoint, check_dismiss, check_hand_over
from clans.views.forms import ClanSettingsForm, PostForm, initial_look
from clans.views.join_requests import ApplicationForm, InvitationForm
from clans.views.treaty_rows import open_and_visible, proposals, treaty_rows
from core.actions.current_season import current_season, rules_of
from core.actions.refusals import Refusal, refusal_of
from core.events import KINDS, event_html, events_about
from core.models import Season
from core.web.forms import page_form
from core.web.pages import page_query, page_view
from core.web.requested_season import named_season, requested_season

POSTS_PER_PAGE = 20
EVENTS_PER_PAGE = 40
REQUESTS_PER_PAGE = 20


@dataclass(frozen=True)
class RosterRow:
    member: Player
    rank: int
    beginner: bool
    present: bool
    probation: int = 0
    may_appoint: bool = False
    may_dismiss: bool = False
    may_hand_over: bool = False
    kick_refusal: Refusal | None = None


@page_view
def overview(request: HttpRequest, pk: int) -> HttpResponse:
    context = _hero(request, pk, "overview")
    clan, members, season = context["clan"], context["members"], context["season"]
    reader, current = viewer(request), current_season()
    mate = reader if context["is_member"] and not context["past_roster"] else None
    treaties = open_and_visible(season, reader, clan.pk)
    rows = [_roster_row(current, member, mate) for member in members]
    context |= {
        "roster": rows,
        "experienced": sum(not row.beginner for row in rows),
        "limits": rules_of(current).clans,
        "under_way": current and current.under_way,
        "treaty_rows": treaty_rows(season, reader, clan.pk, treaties),
    }
    if context["past_roster"]:
        return render(request, "clans/overview.html", context)
    if reader and context["is_officer"]:
        requests = visible_requests(reader).filter(clan=clan).select_related("player").order_by("kind", "pk")
        context["page_obj"] = Paginator(requests, REQUESTS_PER_PAGE).get_page(page_query(request).get("page"))
        context["invitation_form"] = page_form(request, InvitationForm)
    if reader and context["is_member"]:
        context["leave_refusal"] = refusal_of(check_leave, current, reader, members)
    elif reader and reader.clan_id is None:
        admission = admission_to(clan, reader)
        refusal = refusal_of(check_join, current, reader, clan, members) or refusal_of(admission.require_welcome)
        context |= {"admission": admission, "join_refusal": refusal, "form": page_form(request, ApplicationForm)}
    elif reader and season and not clan.dissolved_at:
        context["proposals"] = proposals(season, reader, clan, treaties)
    return render(request, "clans/overview.html", context)


@page_view
def holdings(request: HttpRequest, pk: int, tab: str) -> HttpResponse:
    """The tabs that the campaign's panels fill."""
    return render(request, "clans/holdings.html", _hero(request, pk, tab))


@page_view
@login_required
@never_cache
def board(request: HttpRequest, pk: int) -> HttpResponse:
    context, reader = _hero(request, pk, "board"), signed_in(request)
    if refusal := refusal_of(require_member, reader, pk):
        return _locked(request, context, refusal)
    page = Paginator(board_posts(reader, pk), POSTS_PER_PAGE).get_page(page_query(request).get("page"))
    names = names_on_board(context["season"], pk)
    context["orders"] = standing_orders(context["season"], reader)
    posts = [(post, names.html(post.text), not refusal_of(check_delete, reader, post)) for post in page]
    context |= {"page_obj": page, "posts": posts, "form": page_form(request, PostForm)}
    return render(request, "clans/board.html", context)


@page_view
def history(request: HttpRequest, pk: int) -> HttpResponse:
    context, events = _hero(request, pk, "history"), events_about(viewer(request), "clan", pk)
    if page_query(request).get("season"):
        events = events.filter(season=context["season"])
    page = Paginator(events, EVENTS_PER_PAGE).get_page(page_query(request).get("page"))
    rows = [(event, event_html(event), KINDS[event.kind].icon if event.kind in KINDS else "bell") for event in page]
    return render(request, "clans/history.html", context | {"page_obj": page, "events": rows})


@page_view
@login_required
def settings(request: HttpRequest, pk: int) -> HttpResponse:
    context, reader = _hero(request, pk, "settings"), signed_in(request)
    if refusal := refusal_of(require_member, reader, pk) or refusal_of(require_officer, reader):
        return _locked(request, context, refusal)
    clan = context["clan"]
    initial = {"name": clan.name, "tag": clan.tag, "description": clan.description}
    initial["takes_applications"] = clan.takes_applications
    form = page_form(request, ClanSettingsForm, initial=initial | initial_look(clan.colour, clan.emblem))
    return render(request, "clans/settings.html", context | {"form": form})


def _hero(request: HttpRequest, pk: int, tab: str) -> dict[str, Any]:
    season, named, reader = requested_season(request), named_season(request), viewer(request)
    clan = get_object_or_404(with_rosters(Clan.objects.all(), named), pk=pk)
    is_member = reader is not None and reader.clan_id == pk
    return {
        "clan": clan,
        "season": season,
        "tab": tab,
        "members": members_of(clan),
        "past_roster": bool(named and named.ended_at),
        "planet_count": season.planets.filter(clan=clan).count() if season else None,
        "is_member": is_member,
        "is_officer": is_member and reader is not None and reader.is_officer,
        "is_founder": is_member and reader is not None and reader.role == Player.Role.FOUNDER,
    }


def _locked(request: HttpRequest, context: dict[str, Any], refusal: Refusal) -> HttpResponse:
    return render(request, "clans/locked.html", context | {"refusal": refusal}, status=refusal.status)


def _roster_row(season: Season | None, member: Player, mate: Player | None) -> RosterRow:
    """`mate` is the reader, if in the same clan."""
    rules = rules_of(season)
    facts = member, rules.players.rank(member.xp), not is_experienced(member, rules)
    if mate is None:
        return RosterRow(*facts, present=False)
    return RosterRow(
        *facts,
        present=is_present(member),
        probation=probation_left(rules, member),
        may_appoint=not refusal_of(check_appoint, mate, member),
        may_dismiss=not refusal_of(check_dismiss, mate, member),
        may_hand_over=not refusal_of(check_hand_over, mate, member),
        kick_refusal=refusal_of(check_kick, season, mate, member),
    )
