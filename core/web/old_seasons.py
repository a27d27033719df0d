"""Pages of a past season."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from core.actions.current_season import current_season
from core.actions.refusals import refusal_of
from core.models import Season
from core.web.links import links_to_season
from core.web.pages import page_query
from core.web.requested_season import requested_season

Handler = Callable[[HttpRequest], HttpResponse]


def old_season(request: HttpRequest) -> Season | None:
    """The season that the address names, unless it is the current one."""
    if not hasattr(request, "_old_season"):
        named = page_query(request).get("season") and not refusal_of(requested_season, request)
        old = named and requested_season(request) != current_season()
        setattr(request, "_old_season", requested_season(request) if old else None)  # noqa: B010
    return getattr(request, "_old_season")  # noqa: B009


def stay_in_old_season(respond: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        season = old_season(request) if request.method != "POST" and not request.path.startswith("/api/") else None
        with links_to_season(season.pk if season else None):
            return respond(request)

    return middleware
