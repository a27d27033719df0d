"""Pictures: icons, emblems, planets, units and structures."""

from functools import lru_cache
from typing import Any

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, json_script
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from core.art import colours, planets, sprites

register = template.Library()


def draw(sprite: sprites.Sprite, classes: str, size: int, *, label: str = "", colour: str = "") -> SafeString:
    """A symbol of a sprite sheet. Without a label it is decoration, which screen readers skip."""
    return _markup(sprite, classes, size, str(label or ""), colour, settings.DEBUG)


@lru_cache(maxsize=4096, typed=True)
def _markup(sprite: sprites.Sprite, classes: str, size: int, label: str, colour: str, _debug: bool) -> SafeString:
    """A page draws the same few a hundred times. `_debug` changes the sheet's address."""
    return format_html(
        '<svg class="{}" width="{}" height="{}" {}{}><use href="{}#{}"/></svg>',
        classes.strip(),
        size,
        size,
        format_html('role="img" aria-label="{}"', label) if label else SafeString('aria-hidden="true"'),
        format_html(' color="{}"', colours.readable(colour)) if colour else "",
        static(f"art/{sprite.sheet}.svg"),
        sprite.symbol,
    )


@register.simple_tag
def icon(name: str, label: str = "", css: str = "") -> SafeString:
    return draw(sprites.icon(name), f"icon {css}", 18, label=label)


@register.simple_tag
def emblem(clan: Any, size: int = 20, labelled: bool = False) -> SafeString:
    """A clan's uploaded icon or else its emblem; for no clan, the neutral mark."""
    if not clan:
        label = _("Neutral") if labelled else ""
        return draw(sprites.emblem(None), "emblem", size, label=label, colour=colours.NEUTRAL)
    label = clan.name if labelled else ""
    if clan.icon_url:
        return format_html(
            '<img class="emblem" src="{}" width="{}" height="{}" alt="{}">', clan.icon_url, size, size, label
        )
    return draw(sprites.emblem(clan.emblem), "emblem", size, label=label, colour=clan.colour)


@register.simple_tag
def emblem_art(index: int, size: int = 32, colour: str = "") -> SafeString:
    return draw(sprites.emblem(int(index)), "emblem", size, colour=colour)


@register.simple_tag
def rank_art(rank: int, size: int = 20) -> SafeString:
    return draw(sprites.rank(rank), "rank", size, label=_("Rank %(rank)s") % {"rank": rank})


@register.simple_tag
def planet_art(planet: Any, size: int = 64, css: str = "") -> SafeString:
    address = reverse(
        "planet-art",
        kwargs={
            "body": "moon" if planet.is_moon else "planet",
            "biome": planet.biome,
            "variant": planet.look % planets.VARIANTS,
            "size": planets.image_size(2 * size),
        },
    )
    return format_html(
        '<img class="planet-art {}" src="{}" width="{}" height="{}" alt="" loading="lazy">', css, address, size, size
    )


@register.simple_tag
def unit_art(key: str, size: int = 48, colour: str = "", css: str = "") -> SafeString:
    return draw(sprites.unit(key), f"art {css}", size, colour=colour)


@register.simple_tag
def structure_art(type_key: str, size: int = 48, colour: str = "", css: str = "") -> SafeString:
    return draw(sprites.structure(type_key), f"art {css}", size, colour=colour)


@register.simple_tag
def deity_art(key: str, size: int = 48, colour: str = "", css: str = "") -> SafeString:
    return draw(sprites.deity(key), f"art {css}", size, colour=colour)


@register.filter
def readable(colour: str) -> str:
    return colours.readable(colour)


@register.simple_tag
def drawn_sprites() -> SafeString:
    """Tells scripts which units, towers and structures have a picture."""
    return json_script(sprites.DRAWN, "drawn-sprites")
