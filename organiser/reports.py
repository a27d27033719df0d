"""The status page, and the report on accounts that look like one person."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts import lookalikes
from battles.events import TURN_ENDED
from core import clock
from core.actions.current_season import current_season
from core.models import Event, Job
from core.processes import status
from core.web.requested_season import requested_season
from organiser.front_page import buttons_for
from seasons.audit import audit_site

MOST_LINES = 50


def status_page(request: HttpRequest) -> HttpResponse:
    """A POST also runs the audit, which reads the whole ledger."""
    _require(request, "core.view_job")
    season = current_season()
    turns = Event.objects.filter(season=season, kind=TURN_ENDED.key).order_by("-pk")
    late = Job.objects.filter(due_at__lt=clock.now() - status.SILENCE_ALLOWED, set_aside=False).order_by("due_at")
    jobs = [*Job.objects.filter(set_aside=True).order_by("due_at")[:MOST_LINES], *late[:MOST_LINES]]
    problems = audit_site() if request.method == "POST" else None
    context = {
        "current": season,
        "last_turn": turns.first() if season and season.turn else None,
        "turn_lag": round(status.turn_lag().total_seconds()),
        "health": status.health(),
        "queues": status.queue_depths(),
        "backlog": status.backlog(),
        "jobs": [(job, job.last_error.strip().rpartition("\n")[2], buttons_for(request, Job, job)) for job in jobs],
        "audited": problems is not None,
        "problem_count": len(problems or ()),
        "problems": (problems or [])[:MOST_LINES],
    }
    return _page(request, "status", _("Status"), context)


def lookalikes_page(request: HttpRequest) -> HttpResponse:
    _require(request, "accounts.view_knownaddress")
    season = requested_season(request)
    context: dict[str, Any] = {"groups": lookalikes.shared_addresses(), "most_rows": lookalikes.MOST_ROWS}
    if season:
        context["trades"] = lookalikes.one_way_trades(season)
        context["deposits"] = lookalikes.one_way_deposits(season)
        context["thrown"] = lookalikes.thrown_battles(season)
    return _page(request, "lookalikes", _("Accounts that look like one person"), context)


def _require(request: HttpRequest, permission: str) -> None:
    if not request.user.has_perm(permission):
        raise PermissionDenied


def _page(request: HttpRequest, name: str, title: str, context: dict[str, Any]) -> HttpResponse:
    return render(request, f"organiser/{name}.html", admin.site.each_context(request) | {"title": title} | context)
