"""The panels beside the map. All but the feed are the same for every reader, so open maps get them pushed."""

from typing import Any

from briefing.map.selectors.contest import Contest
from briefing.map.selectors.fighting import battlefields, next_targets
from campaign.models import Victory
from clans.models import Player
from core.events import KINDS, event_html, visible_events
from core.models import Event, Season

FEED_LENGTH = 20
LARGE_GALAXY, MANY_BATTLES = 1000, 16
# By the id of their element. They are rendered without a request.
SIDE_PANELS = {
    "season-state": "briefing/map/turn.html",
    "victory-race": "briefing/map/victory.html",
    "clan-legend": "briefing/map/clans.html",
}


def side_context(season: Season, *, for_a_page: bool = False) -> dict[str, Any]:
    """A large galaxy's forecast may be older on a page, whose socket brings the new one, and while results pour in."""
    ended, contest = season.status == Season.Status.ENDED, Contest(season)
    large, fought_over = contest.planet_count > LARGE_GALAXY, battlefields(season)
    crowded = any(getattr(planet, "all_battles") > MANY_BATTLES for planet in fought_over)  # noqa: B009
    return {
        "season": season,
        "contest": contest,
        "large_galaxy": large,
        "victory": Victory.objects.filter(season=season).select_related("clan").first() if ended else None,
        "battlefields": fought_over,
        "targets": next_targets(season, roughly=large and (for_a_page or crowded)),
    }


def feed(
    season: Season, reader: Player | None, *, before: int | None = None, most: int = FEED_LENGTH
) -> list[dict[str, Any]]:
    events = visible_events(reader).filter(season=season, kind__in=KINDS).order_by("-pk")
    return [feed_item(event) for event in (events if before is None else events.filter(pk__lt=before))[:most]]


def feed_item(event: Event) -> dict[str, Any]:
    return {"event": event, "icon": KINDS[event.kind].icon, "sentence": event_html(event)}
