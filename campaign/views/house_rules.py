"""The organiser's house rules and announcements."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.models import Announcement, HouseRules
from clans.markup import post_html
from core.web.pages import page_query, page_view
from core.web.requested_season import requested_season

PAGE_SIZE = 20


@page_view
def house_rules(request: HttpRequest) -> HttpResponse:
    season = requested_season(request)
    rules = HouseRules.objects.filter(season=season).first()
    newest_first = Announcement.objects.filter(season=season).order_by("-pk")
    page = Paginator(newest_first, PAGE_SIZE).get_page(page_query(request).get("page"))
    context = {
        "house_rules": rules,
        "house_rules_html": post_html(rules.text) if rules else "",
        "page_obj": page,
        "announcements": [(announcement, post_html(announcement.text)) for announcement in page],
    }
    return render(request, "campaign/house_rules.html", context)
