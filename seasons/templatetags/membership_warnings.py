"""What joining or leaving will cost, for the pages of `clans`."""

from django import template

from clans.rights import viewer
from core.actions.current_season import current_season
from core.models import Season
from seasons.membership import warnings

register = template.Library()


@register.simple_tag(takes_context=True)
def joining_warning(context: template.Context) -> str:
    player = viewer(context["request"])
    return warnings.joining_warning(_present(context), player) if player and not player.clan_id else ""


@register.simple_tag(takes_context=True)
def leaving_warning(context: template.Context, members: int) -> str:
    return warnings.leaving_warning(_present(context), last=members == 1, player=viewer(context["request"]))


@register.simple_tag(takes_context=True)
def kicking_warning(context: template.Context) -> str:
    return warnings.kicking_warning(_present(context))


def _present(context: template.Context) -> Season | None:
    return current_season() if context["old_season"] else context["season"]
