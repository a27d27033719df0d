"""Coming turns, as the reader's clock shows them."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.http import HttpRequest

from core.models import Season

ZONE_COOKIE = "time_zone"
TURNS_OFFERED = 60


def reader_zone(request: HttpRequest) -> ZoneInfo:
    """The zone that the browser reported. Without scripts it is UTC, and pages say which it is."""
    try:
        return ZoneInfo(request.COOKIES.get(ZONE_COOKIE, "UTC")[:64])
    except (KeyError, ValueError, OSError):
        return ZoneInfo("UTC")


def turn_choices(season: Season) -> list[tuple[int, datetime]]:
    return list(enumerate(season.upcoming_turns(TURNS_OFFERED), start=season.turn + 1))
