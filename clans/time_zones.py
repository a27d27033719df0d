from zoneinfo import ZoneInfo

from django.http import HttpRequest

from clans.rights import viewer

ZONE_COOKIE = "time_zone"


def reader_zone(request: HttpRequest) -> ZoneInfo:
    """The zone that the player chose, or else the browser's. Without scripts that is UTC, and pages say which it is."""
    player = viewer(request)
    try:
        return ZoneInfo((player and player.time_zone) or request.COOKIES.get(ZONE_COOKIE, "UTC")[:64])
    except (KeyError, ValueError, OSError):
        return ZoneInfo("UTC")
