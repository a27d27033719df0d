"""The public state of a season, as a scene."""

from collections import Counter
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.models import Backdrop, ControlChange, Standing, Victory
from campaign.picture.panel import ROWS
from campaign.picture.scene import Body, Holder, Scene
from campaign.selectors.influence import influence_by_clan
from campaign.selectors.links import link_pairs
from clans.models import Clan, ClanIcon, SiteSettings
from core.art import readable
from core.models import Season

_COLUMNS = ("pk", "name", "x", "y", "clan", "map_document__biome", "map_document__look", "moon_of", "artefact")


def read_scene(season: Season, turn: int) -> Scene:
    """An earlier turn shows control as it was when that turn was over, and no battles."""
    present = turn == season.turn
    planets = list(season.planets.order_by("number").values(*_COLUMNS, "battle_id"))
    if present:
        control, influence = {planet["pk"]: planet["clan"] for planet in planets}, influence_by_clan(season)
    else:
        changes = ControlChange.objects.filter(season=season, turn__lte=turn).order_by("pk")
        control = dict(changes.values_list("planet", "clan"))
        influence = Counter(dict(Standing.objects.filter(season=season, turn=turn).values_list("clan", "influence")))
    held = Counter(clan for clan in control.values() if clan)
    ranking = sorted(held, key=lambda clan: (-held[clan], -influence[clan], clan))
    places = {clan: place for place, clan in enumerate(ranking)}
    indices = {planet["pk"]: index for index, planet in enumerate(planets)}
    backdrop = Backdrop.objects.filter(season=season).defer("webp").first()
    unlisted = max(0, len(ranking) - ROWS)
    return Scene(
        site=SiteSettings.read().name,
        season=season.name,
        turn=_("Turn %(turn)s") % {"turn": turn},
        note=_note(season) if present else "",
        heading=_("Planets held"),
        neutral=_("Neutral"),
        others=ngettext("%(count)s more clan", "%(count)s more clans", unlisted) % {"count": unlisted},
        bodies=tuple(_body(planet, places.get(control.get(planet["pk"]) or 0), present) for planet in planets),
        links=tuple((indices[a], indices[b]) for a, b in link_pairs(season) if a in indices and b in indices),
        holders=_holders(ranking, held),
        backdrop_frame=(backdrop.left, backdrop.top, backdrop.width, backdrop.height) if backdrop else None,
        backdrop_fingerprint=backdrop.fingerprint if backdrop else "",
    )


def read_backdrop(season: Season) -> bytes:
    return bytes(Backdrop.objects.filter(season=season).values_list("webp", flat=True).first() or b"")


def _body(planet: dict[str, Any], holder: int | None, present: bool) -> Body:
    return Body(
        planet["name"],
        planet["x"],
        planet["y"],
        holder,
        planet["map_document__biome"],
        planet["map_document__look"],
        moon=planet["moon_of"] is not None,
        artefact=planet["artefact"],
        in_battle=present and planet["battle_id"] is not None,
    )


def _holders(ranking: list[int], held: Counter[int]) -> tuple[Holder, ...]:
    clans = Clan.objects.in_bulk(ranking)
    icons = dict(ClanIcon.objects.filter(clan__in=ranking[:ROWS]).values_list("clan", "webp"))
    return tuple(
        Holder(clan.name, clan.tag, readable(clan.colour), clan.emblem, held[clan.pk], bytes(icons.get(clan.pk, b"")))
        for clan in map(clans.__getitem__, ranking)
    )


def _note(season: Season) -> str:
    if victory := Victory.objects.filter(season=season, clan__isnull=False).select_related("clan").first():
        return _("Won by %(clan)s") % {"clan": victory.clan}
    return "" if season.status == Season.Status.RUNNING else season.get_status_display().capitalize()
