"""Which season an address means."""

from django.http import HttpRequest, HttpResponseRedirect

from core.actions.current_season import current_season, found_season
from core.models import Season
from core.text.numbers import parse_id
from core.web.pages import page_query, shown_page


def requested_season(request: HttpRequest) -> Season | None:
    """The season that `?season=ID` names, or else the current one. Read once for each request."""
    request = getattr(request, "_request", request)
    if not hasattr(request, "_season"):
        wanted = page_query(request).get("season")
        season = (
            found_season(Season.objects.filter(pk=parse_id(wanted, "season")).first()) if wanted else current_season()
        )
        setattr(request, "_season", season)  # noqa: B010
    return getattr(request, "_season")  # noqa: B009


def named_season(request: HttpRequest) -> Season | None:
    """The season that `?season=ID` names. With none, what outlives seasons, such as a roster, is today's."""
    return requested_season(request) if page_query(getattr(request, "_request", request)).get("season") else None


def require_requested_season(request: HttpRequest) -> Season:
    return found_season(requested_season(request))


def to_its_season(request: HttpRequest, season: Season) -> HttpResponseRedirect | None:
    """The header and the panels follow the address, so the page of a season's planet must name it."""
    if season == requested_season(request):
        return None
    return HttpResponseRedirect(shown_page(request).address(season=season.pk))
