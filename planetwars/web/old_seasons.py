"""A reader who opens an old season stays in it, whichever template or event wrote the link."""

import html
import re
from functools import partial
from urllib.parse import parse_qs, urlsplit

from django.http import HttpRequest, HttpResponse
from django.urls import is_valid_path

from core.models import Season
from core.refusals import refusal_of
from core.seasons import current_season, requested_season
from planetwars.web.middleware import Handler

# Other pages, such as the battle room and the account, only exist in the present.
PAGES_OF_A_SEASON = {
    *("galaxy", "planet", "battles", "battle", "diplomacy", "standings", "rules", "player"),
    *("market", "market-planet", "market-orders", "market-trades"),
    *("clans", "clan", "clan-planets", "clan-research", "clan-deities", "clan-board", "clan-history", "clan-settings"),
}

# Users' text is escaped, so it cannot look like these tags.
LINK = re.compile(r'(<a\b(?![^>]*\sdata-present\b)[^>]*?\shref=")((?:/(?!/)|\?)[^"]*)')
SEARCH_FORM = re.compile(r'<form\b(?![^>]*\smethod="(?:post|dialog)")[^>]*>')


def old_season(request: HttpRequest) -> Season | None:
    """The season that the address names, unless it is the current one."""
    if not hasattr(request, "_old_season"):
        named = request.GET.get("season") and not refusal_of(requested_season, request)
        old = named and requested_season(request) != current_season()
        setattr(request, "_old_season", requested_season(request) if old else None)  # noqa: B010
    return getattr(request, "_old_season")  # noqa: B009


def stay_in_old_season(respond: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        shown = request.resolver_match and request.resolver_match.view_name in PAGES_OF_A_SEASON
        if shown and response.status_code == 200 and (season := old_season(request)):
            page = LINK.sub(partial(_link_in, season), response.content.decode())
            response.content = SEARCH_FORM.sub(rf'\g<0><input type="hidden" name="season" value="{season.pk}">', page)
        return response

    return middleware


def _link_in(season: Season, link: re.Match[str]) -> str:
    address = urlsplit(html.unescape(link[2]))
    target = is_valid_path(address.path)
    stays = not address.path or (target and target.view_name in PAGES_OF_A_SEASON)
    if not stays or "season" in parse_qs(address.query):
        return link[0]
    query = "&".join(filter(None, [address.query, f"season={season.pk}"]))
    return link[1] + html.escape(address._replace(query=query).geturl())
