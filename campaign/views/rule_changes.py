"""The history of a season's rules."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.models import RuleChange
from core.web.pages import page_query, page_view
from core.web.requested_season import requested_season

# Each compares two rulesets, and a process keeps only a few of those at hand.
PAGE_SIZE = 10


@page_view
def rule_changes(request: HttpRequest) -> HttpResponse:
    newest_first = RuleChange.objects.filter(season=requested_season(request)).order_by("-pk")
    page = Paginator(newest_first, PAGE_SIZE).get_page(page_query(request).get("page"))
    return render(request, "campaign/rule_changes.html", {"page_obj": page})
