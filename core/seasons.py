"""Which season is meant."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseRedirect
from django.utils.translation import gettext as _

from core import gate
from core.models import Season, World
from core.numbers import parse_id
from core.prepared import prepared
from core.refusals import Missing
from core.ruleset import Ruleset, standard


def current_season() -> Season | None:
    """Under the gate this is the gate's own copy, and costs no query."""
    passage = gate.current_passage()
    return passage.season if passage else gate.read_season()


def season_under_way() -> Season | None:
    season = current_season()
    return season if season and season.under_way else None


def require_season() -> Season:
    return _found(current_season())


def current_rules() -> Ruleset:
    """The rules for what also happens without a season: ranks, perks, clans and practice battles."""
    return rules_of(current_season())


def rules_of(season: Season | None) -> Ruleset:
    return season.rules if season else standard()


def requested_season(request: HttpRequest) -> Season | None:
    """The season that `?season=ID` names, or else the current one. Read once for each request."""
    request = getattr(request, "_request", request)
    if not hasattr(request, "_season"):
        wanted = request.GET.get("season")
        season = _found(Season.objects.filter(pk=parse_id(wanted, "season")).first()) if wanted else current_season()
        setattr(request, "_season", season)  # noqa: B010
    return getattr(request, "_season")  # noqa: B009


def require_requested_season(request: HttpRequest) -> Season:
    return _found(requested_season(request))


def to_its_season(request: HttpRequest, season: Season) -> HttpResponseRedirect | None:
    """The header and the panels follow the address, so the page of a season's planet must name it."""
    if season == requested_season(request):
        return None
    query = request.GET.copy()
    query["season"] = str(season.pk)
    return HttpResponseRedirect(f"{request.path}?{query.urlencode()}")


def world_revision() -> int:
    return next((revision for (revision,) in _revisions()), 0)


@prepared
def _revisions() -> QuerySet[Any, Any]:
    return World.objects.values_list("revision")


def _found(season: Season | None) -> Season:
    if season is None:
        raise Missing("no_season", _("There is no such season."))
    return season
