"""Links for templates. These are built in, so no template loads them."""

from django import template
from django.utils.html import format_html

from core.web import links, pages

register = template.Library()
register.simple_tag(links.page_url)
register.filter(pages.shown_page)


@register.simple_tag(takes_context=True)
def this_page(context: template.Context, **changes: object) -> str:
    """The page's own address, with changes to its query."""
    return pages.shown_page(context["request"]).address(**changes)


@register.simple_tag
def season_field() -> str:
    """Keeps a search form in the past season that is being read."""
    season_id = links.past_season_id.get()
    return format_html('<input type="hidden" name="season" value="{}">', season_id) if season_id else ""
