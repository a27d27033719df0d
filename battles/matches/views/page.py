"""A match's page: where its players meet."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from battles.matches import forms
from battles.matches.models import Match, Screenshot, Stage, other_side
from battles.matches.selectors import checks
from battles.matches.selectors.next_step import next_step
from battles.matches.selectors.referees import check_referee, is_referee
from battles.matches.selectors.stakes import stakes_of
from battles.matches.views.stories import rulings_of, stories_of
from battles.matches.views.teams import teams_of_match
from battles.models import Battle
from battles.selectors.reports import explain_teams
from battles.views.report import report_of
from campaign.paging import address_with
from clans.models import Player
from clans.rights import viewer
from clans.time_zones import reader_zone
from core import clock
from core.actions.gate import require_playable
from core.actions.refusals import refusal_of
from core.files.pictures import picture_response
from core.text.durations import spelled_out
from core.text.numbers import parse_id
from core.web.forms import page_form
from core.web.pages import page_query
from core.web.requested_season import require_requested_season, to_its_season

MESSAGES_SHOWN = 100


def match_page(request: HttpRequest, battle: Battle) -> HttpResponse:
    assert battle.season
    if elsewhere := to_its_season(request, battle.season):
        return elsewhere
    season, match, player = require_requested_season(request), battle.match, viewer(request)
    context: dict[str, Any] = {
        "battle": battle,
        "match": match,
        "own_seat": next((seat for seat in match.seats if seat.player == player), None),
        "teams": teams_of_match(season, match, player),
        "reasons": explain_teams(battle.reasons),
        "stories": stories_of([match])[match.pk],
        "rulings": rulings_of(match),
        **_chat(request, battle),
        "chat_form": player and page_form(request, forms.ChatForm),
        "zone": reader_zone(request).key,
        "is_referee": is_referee(player),
    }
    if player and context["is_referee"]:
        context["referee_refusal"] = refusal_of(check_referee, match, player)
    if battle.running:
        context |= {"step": next_step(match, player), "stakes": stakes_of(season, match)}
        context |= {"paused": refusal_of(require_playable, season.pk)}
        context["proposals"] = [each for each in match.proposals.select_related("player") if each.is_open]
        context |= _forms(request, match, player) if player else {}
    elif match.result:
        context["report"] = report_of(battle, match.seats, [])
    return render(request, "matches/match.html", context)


@require_safe
def screenshot(request: HttpRequest, pk: int) -> HttpResponse:
    response = picture_response(get_object_or_404(Screenshot, report=pk).webp)
    # A moderator may remove it.
    response["Cache-Control"] = "private, max-age=3600"
    return response


def _forms(request: HttpRequest, match: Match, player: Player) -> dict[str, Any]:
    """Those that are this player's at this stage."""
    battle, side, seated = match.battle, checks.spoken_for(match, player), match.side_of(player)
    refereeing = not refusal_of(check_referee, match, player)
    shown: dict[str, Any] = {"own_side": side}
    if match.stage == Stage.TO_PLAY and seated:
        shown["time_form"] = _time_form(request, match)
        shown["may_check_in"] = match.check_in != Match.CheckIn.OVER and player.pk not in match.checked_in
        shown["check_in_refusal"] = refusal_of(checks.check_checking_in, match, player)
    as_player = seated and battle.rules.players_report
    if match.stage == Stage.TO_PLAY and (as_player or refereeing):
        shown |= {"report_form": page_form(request, forms.ReportForm, battle=battle), "reports_as_player": as_player}
    if side:
        theirs = match.reports.filter(withdrawn=False, side=other_side(side)).first()
        shown["their_story"] = theirs
        if theirs and match.stage == Stage.REPORTED:
            shown["dispute_form"] = page_form(request, forms.DisputeForm)
    if side and not refusal_of(checks.check_asking_for_time, match, player):
        shown["extension_form"] = page_form(request, forms.ExtensionForm, most=match.rules.extension_minutes)
        shown["extension_asked"] = match.extension_side and spelled_out(match.extension_minutes)
    elif refereeing and not side and match.deadline:
        shown["extension_form"] = page_form(request, forms.ExtensionForm)
    return shown


def _time_form(request: HttpRequest, match: Match) -> forms.TimeForm:
    zone = reader_zone(request)
    form = page_form(request, forms.TimeForm, initial={"zone": zone.key})
    limits = {"min": clock.now(), "max": match.latest_time}
    form.fields["at"].widget.attrs |= {name: f"{at.astimezone(zone):%Y-%m-%dT%H:%M}" for name, at in limits.items()}
    return form


def _chat(request: HttpRequest, battle: Battle) -> dict[str, Any]:
    """The newest messages, or with `?chat=ID` those before that one."""
    messages = battle.chat.select_related("player").order_by("-pk")
    if before := page_query(request).get("chat"):
        messages = messages.filter(pk__lt=parse_id(before, "chat"))
    found = list(messages[: MESSAGES_SHOWN + 1])
    shown = found[:MESSAGES_SHOWN]
    return {
        "chat": shown[::-1],
        "newest_chat": address_with(request, "match-chat", chat=None) if before else None,
        "older_chat": address_with(request, "match-chat", chat=shown[-1].pk) if found != shown else None,
    }
