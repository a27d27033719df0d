"""The matches' invariants. Each check yields a sentence for each thing that is wrong."""

from collections import Counter
from collections.abc import Iterator

from battles.matches.models import Match, Stage
from battles.matches.selectors.listing import open_matches
from battles.models import Battle, Side
from campaign.models import Fleet
from core.models import Job, Season

STORIES = {Stage.LINE_UP.value: 0, Stage.TO_PLAY.value: 0, Stage.REPORTED.value: 1, Stage.DISPUTED.value: 2}


def audit_matches(season: Season) -> Iterator[str]:
    battles = Battle.objects.filter(season=season)
    for battle in battles.filter(refereed=True, match=None).values_list("pk", flat=True):
        yield f"battle {battle} is fought in another game, but has no match"
    for battle, winner, outcome in battles.filter(refereed=True).values_list("pk", "winner", "outcome"):
        if (winner or "draw") != (outcome["winner"] if outcome else "draw"):
            yield f"match {battle} was won by {winner or 'nobody'}, but its result is {outcome}"
    matches = list(open_matches(season))
    # A release before matches had their own timer left them the battle's.
    timers = set(Job.objects.filter(kind__in=("match", "battle")).values_list("object_id", flat=True))
    for match in matches:
        yield from _stories_fit_the_stage(match)
        if match.deadline and season.status == Season.Status.RUNNING and match.pk not in timers:
            yield f"match {match.pk} has a deadline, but no job will ever move it on"
        if match.battle.rules.players_line_up:
            yield from _teams_fit(match)
    allowed = max((match.rules.open_matches for match in matches), default=0)
    for player, count in Counter(seat.player_id for match in matches for seat in match.seats).items():
        if count > allowed:
            yield f"player {player} is in {count} matches at once"


def _stories_fit_the_stage(match: Match) -> Iterator[str]:
    sides = [report.side for report in match.reports.all() if not report.withdrawn]
    if not len(sides) == len(set(sides)) == STORIES[match.stage]:
        yield f"match {match.pk} is in the stage {match.stage}, but has reports from {sides}"


def _teams_fit(match: Match) -> Iterator[str]:
    for side in Side.values:
        if (count := len(match.team(side))) > match.team_size:
            yield f"match {match.pk} has {count} {side}s for {match.team_size} places"
    in_orbit = dict(Fleet.objects.filter(planet=match.battle.planet_id or 0).values_list("player", "ships"))
    for fleet in match.fleets:
        if in_orbit.get(fleet["player"], fleet["ships"]) != fleet["ships"]:
            yield f"match {match.pk} would spend {fleet['ships']} ships of player {fleet['player']}, who has others"
