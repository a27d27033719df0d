from typing import Any

from django import template

from campaign.models import Announcement, HouseRules
from core.models import Season

register = template.Library()


@register.inclusion_tag("campaign/panels/from_the_organiser.html")
def from_the_organiser(season: Season | None, topic: str = "turn") -> dict[str, Any]:
    """The latest announcement and the way to the house rules, if the season has either. `topic` keeps it live."""
    latest = Announcement.objects.filter(season=season).only("title", "created_at").order_by("pk").last()
    return {"topic": topic, "latest": latest, "has_rules": HouseRules.objects.filter(season=season).exists()}
