"""Small pieces of the clan and diplomacy pages."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from clans.models import Treaty
from core.templatetags.art import icon

register = template.Library()

_ICONS = {"ceasefire": "shield", "alliance": "treaty", "research": "research", "war": "war", "peace": "peace"}


@register.filter
def treaty_state(treaty: Treaty) -> str:
    if treaty.status == Treaty.Status.OFFERED:
        return _("offered") if treaty.is_offer else _("begins next turn")
    return _("ends next turn") if treaty.status == Treaty.Status.ENDING else _("in force")


@register.simple_tag
def kind_mark(kind: str, status: str = "active", label: str = "") -> SafeString:
    """A kind of treaty as a tile. Its shape and border say what its colour says."""
    classes = f"treaty-mark treaty-mark--{kind} treaty-mark--{status}"
    return format_html('<span class="{}" title="{}">{}</span>', classes, label, icon(_ICONS[kind], label))


@register.simple_tag
def treaty_mark(treaty: Treaty) -> SafeString:
    label = f"{treaty.proposer.tag} – {treaty.recipient.tag}: {Treaty.Kind(treaty.kind).label}, {treaty_state(treaty)}"
    return kind_mark(treaty.kind, treaty.status, label)
