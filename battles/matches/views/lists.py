"""My matches, and the referees' queue."""

from typing import NamedTuple

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from battles.matches.models import Match, Stage
from battles.matches.selectors.listing import open_matches
from battles.matches.selectors.next_step import Step, next_step
from battles.matches.selectors.places import LineUpChecks
from battles.matches.selectors.referees import is_party, is_referee, require_right_to_rule
from battles.matches.views.stories import Story, stories_of
from battles.models import Battle
from battles.views.listing import listed_battles
from clans.models import Player
from clans.relations import Relations
from clans.rights import signed_in, viewer
from clans.selectors.relations import relations
from core.web.pages import page_view
from core.web.requested_season import requested_season

RESULTS_SHOWN = 5


class Row(NamedTuple):
    match: Match
    step: Step
    stories: list[Story] | None = None
    own: bool = False


@page_view
def my_matches(request: HttpRequest) -> HttpResponse:
    season, player = requested_season(request), viewer(request)
    groups: dict[str, list[Row]] = {"mine": [], "wanted": [], "others": []}
    if season:
        treaties = relations(season)
        for match in open_matches(season):
            groups[_group(match, player, treaties)].append(Row(match, next_step(match, player)))
    played = listed_battles().filter(season=season, seats__player=player).exclude(status=Battle.Status.RUNNING)
    results = played[:RESULTS_SHOWN] if season and player else []
    return render(request, "matches/mine.html", {**groups, "results": results, "is_referee": is_referee(player)})


@page_view
@login_required
def referees_queue(request: HttpRequest) -> HttpResponse:
    season, player = requested_season(request), signed_in(request)
    require_right_to_rule(player)
    matches = list(open_matches(season)) if season else []
    stories = stories_of([match for match in matches if match.stage == Stage.DISPUTED])
    groups: dict[str, list[Row]] = {"disputed": [], "unreported": [], "others": []}
    for match in matches:
        unreported = match.stage == Stage.TO_PLAY and not match.battle.rules.players_report
        group = "disputed" if match.stage == Stage.DISPUTED else "unreported" if unreported else "others"
        standing = [story for story in stories[match.pk] if not story.report.withdrawn]
        groups[group].append(Row(match, next_step(match, None), standing, is_party(match, player)))
    return render(request, "matches/queue.html", {**groups, "is_referee": True})


def _group(match: Match, player: Player | None, treaties: Relations) -> str:
    if player is None:
        return "others"
    if match.side_of(player):
        return "mine"
    if match.stage in (Stage.LINE_UP, Stage.TO_PLAY):
        place = match.battle.rules.players_line_up and LineUpChecks(match, treaties).place_of(player)
        return "wanted" if place and len(match.team(place.side)) < match.team_size else "others"
    return "mine" if next_step(match, player).mine else "others"
