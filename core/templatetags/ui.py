"""Small pieces of interface that many pages share."""

from datetime import datetime
from typing import Any

from django import template
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from core.art import colours
from core.ruleset.modifiers import Breakdown, Modifier
from core.ruleset.values import Text
from core.templatetags.art import emblem, icon, planet_art
from core.text.names import shown_name
from core.web.links import page_url
from core.web.pages import shown_page
from core.web.questions import question_field
from core.web.switches import is_switched_off

register = template.Library()
register.filter(shown_name)


@register.filter
def text(value: Text | str | None) -> str:
    """A ruleset's text in the reader's language."""
    return value.translated(get_language()) if isinstance(value, Text) else value or ""


@register.filter
def then(first: str, second: str) -> SafeString:
    """Two sentences as one text. Django's `add` would have one that is already escaped escaped again."""
    return format_html("{} {}", first, second)


@register.filter
def number(value: float) -> str:
    return formats.number_format(value, force_grouping=True)


def _entity(url_name: str, thing: Any, picture: str, name: str) -> SafeString:
    address = page_url(url_name, thing.pk)
    return format_html('<a class="entity" href="{}">{}<bdi>{}</bdi></a>', address, picture, name)


def _nobody(picture: str, name: str) -> SafeString:
    return format_html('<span class="entity entity--none">{}{}</span>', picture, name)


@register.simple_tag
def clan_link(clan: Any, short: bool = False, none: str = "") -> SafeString:
    if not clan:
        return _nobody(emblem(None), none or _("Neutral"))
    return _entity("clan", clan, emblem(clan), clan.tag if short else clan.name)


@register.simple_tag
def player_link(player: Any, clan: Any = None, none: str = "") -> SafeString:
    """The clan is passed in, never looked up, so that a list of players costs no query a row."""
    if not player:
        return _nobody("", none or _("Nobody"))
    return _entity("player", player, emblem(clan, 16, labelled=True) if clan else "", shown_name(player.username))


@register.simple_tag
def planet_link(planet: Any, art: bool = True) -> SafeString:
    return _entity("planet", planet, planet_art(planet, 24) if art else "", planet.name)


def _amount(kind: str, icon_name: str, amount: int | None, unit: str, signed: bool) -> SafeString:
    if amount is None:
        return SafeString("–")
    sign = "−" if amount < 0 else "+" if signed and amount else ""
    return format_html(
        '<span class="amount amount--{}" title="{}">{}{}{}<span class="visually-hidden"> {}</span></span>',
        kind,
        unit,
        icon(icon_name),
        sign,
        number(abs(amount)),
        unit,
    )


@register.simple_tag(name="credits")
def credit_amount(amount: int | None, signed: bool = False) -> SafeString:
    return _amount("credits", "credits", amount, ngettext("credit", "credits", abs(amount or 0)), signed)


@register.simple_tag(name="ships")
def ship_amount(amount: int | None, signed: bool = False) -> SafeString:
    return _amount("ships", "ship", amount, ngettext("ship", "ships", abs(amount or 0)), signed)


@register.simple_tag(name="influence")
def influence_amount(amount: int | None, signed: bool = False) -> SafeString:
    return _amount("influence", "influence", amount, _("influence"), signed)


@register.inclusion_tag("components/button.html")
def button(
    label: str,
    refusal: object = None,
    *,
    kind: str = "",
    icon: str = "",
    credits: int | None = None,
    ships: int | None = None,
    **attributes: object,
) -> dict[str, object]:
    """A submit button with its price; given a refusal it is disabled, and the reason stands beneath it.

    Other arguments become attributes, with hyphens for underscores. `confirm` is a question to ask first;
    if the form has other buttons, this one needs a `name` and a `value`.
    """
    question = str(attributes.pop("confirm", None) or "")
    attributes = {"type": "submit", "data_confirm": question} | attributes
    return {
        "question": question and question_field(question, attributes.get("name"), attributes.get("value")),
        "label": label,
        "reason": str(refusal) if refusal else "",
        "kinds": kind.split(),
        "icon_name": icon,
        "credit_price": credits,
        "ship_price": ships,
        "attributes": [
            (name.replace("_", "-"), str(value)) for name, value in attributes.items() if value not in (None, "")
        ],
    }


@register.filter
def change(modifier: Modifier) -> str:
    """What a modifier does to a value, as a sign and a number."""
    sign, size = ("×", modifier.factor) if modifier.factor is not None else ("+", modifier.add or 0)
    return ("−" if size < 0 else sign) + number(int(abs(size)) if size == int(size) else abs(size))


@register.inclusion_tag("components/breakdown.html")
def breakdown(value: Breakdown) -> dict[str, object]:
    return {"breakdown": value}


@register.simple_tag
def bar(value: float, total: float, colour: str = "", label: str = "") -> SafeString:
    """A share as a bar, in a clan's colour if given."""
    percent = min(max(100 * value / total, 0), 100) if total else 0
    return format_html(
        '<svg class="bar" {}{}><rect width="{}%" height="100%" rx="4" fill="currentColor"/></svg>',
        format_html('role="img" aria-label="{}"', label) if label else SafeString('aria-hidden="true"'),
        format_html(' color="{}"', colours.readable(colour)) if colour else "",
        f"{percent:.1f}",
    )


def _time(moment: datetime | None, attribute: str, style: str) -> SafeString:
    if not moment:
        return SafeString("–")
    local = timezone.localtime(moment)
    written = formats.date_format(local, "TIME_FORMAT" if style == "time" else "SHORT_DATETIME_FORMAT")
    return format_html(
        '<time datetime="{}" {}="{}">{} {}</time>', moment.isoformat(), attribute, style, written, local.tzname()
    )


@register.simple_tag
def local_time(moment: datetime | None, style: str = "datetime") -> SafeString:
    """A moment in the reader's own time zone: as `datetime`, `date`, `time` or `relative`."""
    return _time(moment, "data-local", style)


@register.simple_tag
def countdown(moment: datetime | None) -> SafeString:
    return _time(moment, "data-countdown", "time")


@register.inclusion_tag("components/nav_link.html", takes_context=True)
def nav_link(context: template.Context, url_name: str, icon_name: str, label: str) -> dict[str, object]:
    """A link of the main navigation, marked as current on its page and on those beneath it.

    There is none to a part of the game that the season has switched off.
    """
    own, path = reverse(url_name), shown_page(context["request"]).path if "request" in context else ""
    if is_switched_off(own, context.get("season")):
        return {}
    current = path == own or (own != "/" and path.startswith(own))
    return {"address": page_url(url_name), "icon_name": icon_name, "label": label, "current": current}
