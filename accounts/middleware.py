from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from accounts.services.activity import note_activity
from accounts.services.preferences import note_browser
from clans.rights import viewer
from clans.time_zones import ZONE_COOKIE
from core.web.limits import client_address

# These are the same for everybody. Reading the session would cost queries and keep them out of caches.
IMPERSONAL = ("/art/", "/healthz", "/metrics")


class PlayerMiddleware:
    """Answers in the player's language and time zone, and notes that they came."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path.startswith(IMPERSONAL):
            return self.get_response(request)
        player = viewer(request)
        if player is None:
            response = self.get_response(request)
            # A token is read only inside the view.
            if request.path.startswith("/api/") and (owner := viewer(request)):
                note_activity(owner, client_address(request), in_browser=False)
            return response
        note_activity(player, client_address(request), in_browser=not _in_the_background(request))
        # Only pages and forms, or two open browsers would take turns at every background refresh.
        if "text/html" in request.headers.get("Accept", ""):
            note_browser(player, language=translation.get_language(), zone=request.COOKIES.get(ZONE_COOKIE, ""))
        if player.language:
            translation.activate(player.language)
            request.LANGUAGE_CODE = player.language
        with timezone.override(player.time_zone or None):
            return self.get_response(request)


def _in_the_background(request: HttpRequest) -> bool:
    """Whether an open tab may have asked by itself: for its live regions, a panel that loads late, or data."""
    by_script = "X-Live-Refresh" in request.headers or "HX-Request" in request.headers
    return request.method in ("GET", "HEAD") and (by_script or request.path.startswith("/api/"))
