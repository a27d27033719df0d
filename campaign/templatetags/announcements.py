from typing import Any

from django import template

from campaign.models import Announcement, HouseRules, RuleChange
from core.models import Season

register = template.Library()


@register.inclusion_tag("campaign/panels/from_the_organiser.html")
def from_the_organiser(season: Season | None, topic: str = "turn") -> dict[str, Any]:
    """The latest announcement and change of rules, and the way to the house rules. `topic` keeps it live."""
    latest = Announcement.objects.filter(season=season).only("title", "created_at").order_by("pk").last()
    change = RuleChange.objects.filter(season=season).only("created_at").order_by("pk").last()
    has_rules = HouseRules.objects.filter(season=season).exists()
    return {"topic": topic, "latest": latest, "change": change, "has_rules": has_rules}
