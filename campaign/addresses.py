"""Addresses that leave the site."""

from django.http import HttpRequest
from django.urls import reverse

from campaign.selectors.attacks import valid_calendar_keys


def calendar_address(request: HttpRequest) -> str | None:
    """The signed-in player's feed. Its secret is in the query, which request logs leave out."""
    key = valid_calendar_keys().filter(player=request.user.pk).first()
    return request.build_absolute_uri(reverse("attack-calendar", query={"key": key.secret})) if key else None
