"""A season at a glance: its galaxy as a picture, and its settings in words."""

import math
from collections.abc import Iterator, Mapping
from typing import Any
from zoneinfo import ZoneInfo

from django.utils.dates import WEEKDAYS_ABBR
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.galaxy import Galaxy, GalaxyPlanet
from campaign.models import Victory
from core.models import Season
from core.ruleset import Ruleset
from core.ruleset.structures import Kind
from core.ruleset.timetable import Timetable

SIZE = 1000
MOST_LABELS = 70
VENUES = {"here": gettext_lazy("on this site"), "elsewhere": gettext_lazy("in another game")}


def galaxy_picture(galaxy: Galaxy, links_to: Mapping[int, str] | None = None) -> dict[str, Any]:
    """What `picture.html` draws. `links_to` gives the address behind each planet's id."""
    places = {planet.id: (round(planet.x * SIZE), round(planet.y * SIZE)) for planet in galaxy.planets}
    radius = max(3, min(13, round(90 / math.sqrt(len(places)))))
    (left, right), (top, bottom) = ((min(axis) - 60, max(axis) + 60) for axis in zip(*places.values(), strict=True))
    width = max(right - left, 600)
    return {
        "view_box": f"{(left + right - width) // 2} {top} {width} {bottom - top}",
        "links": "".join("M{} {}L{} {}".format(*places[a], *places[b]) for a, b in galaxy.links),
        "link_count": len(galaxy.links),
        "labelled": len(places) <= MOST_LABELS,
        "artefacts": sum(map(_has_artefact, galaxy.planets)),
        "chickens": sum(planet.chickens for planet in galaxy.planets),
        "planets": [
            {
                "name": planet.name,
                "number": planet.id,
                "place": "{} {}".format(*places[planet.id]),
                "radius": radius if planet.moon_of is None else max(2, radius * 3 // 5),
                "mark": "artefact" if _has_artefact(planet) else "chickens" if planet.chickens else "",
                "address": (links_to or {}).get(planet.id),
            }
            for planet in galaxy.planets
        ],
    }


def season_facts(rules: Ruleset, timetable: Timetable) -> list[tuple[str, str]]:
    return [
        (_("Turns"), " ".join(_timetable_sentences(timetable))),
        (_("Battles"), str(VENUES["elsewhere" if rules.autohost.referee else "here"])),
        (_("Members a clan"), str(rules.clans.max_members or _("no limit"))),
        (_("Winning"), " ".join(_victory_sentences(rules)) or _("Only the end date or the organiser ends it.")),
    ]


def outcome_sentence(season: Season) -> str:
    """How the season ended, or nothing if it has not."""
    victory = Victory.objects.filter(season=season).select_related("clan").first()
    if victory is None:
        return ""
    facts = {"clan": victory.clan, "turn": victory.turn, "condition": victory.get_condition_display()}
    return _("%(clan)s won at turn %(turn)s (%(condition)s).") % facts if victory.clan else _("No clan won.")


def weekly_times(timetable: Timetable) -> list[str]:
    return [f"{WEEKDAYS_ABBR[weekly.day]} {weekly.at:%H:%M}" for weekly in timetable.weekly]


def _has_artefact(planet: GalaxyPlanet) -> bool:
    return any(structure.type == Kind.ARTEFACT for structure in planet.structures)


def _timetable_sentences(timetable: Timetable) -> Iterator[str]:
    if timetable.every_seconds:
        minutes, seconds = divmod(timetable.every_seconds, 60)
        parts = ((minutes // 60, "h"), (minutes % 60, "min"), (seconds, "s"))
        yield _("Every %(interval)s.") % {"interval": " ".join(f"{count} {unit}" for count, unit in parts if count)}
    if timetable.times:
        yield _("Each day at %(times)s.") % {"times": ", ".join(f"{moment:%H:%M}" for moment in timetable.times)}
    if timetable.weekly:
        yield _("Each week on %(times)s.") % {"times": ", ".join(weekly_times(timetable))}
    if timetable.quiet_from is not None:
        hours = {"start": f"{timetable.quiet_from:%H:%M}", "end": f"{timetable.quiet_until:%H:%M}"}
        yield _("None from %(start)s until %(end)s.") % hours
    if timetable.ends_at:
        local = timetable.ends_at.astimezone(ZoneInfo(timetable.time_zone))
        yield _("The season ends on %(date)s.") % {"date": f"{date_format(local)}, {local:%H:%M}"}
    yield _("Time zone: %(zone)s.") % {"zone": timetable.time_zone}


def _victory_sentences(rules: Ruleset) -> Iterator[str]:
    victory = rules.victory
    if victory.domination.enabled:
        yield _("Domination from %(percent)s percent of the planets.") % {"percent": victory.domination.percent}
        if victory.domination.lowest_percent < victory.domination.percent:
            fall = {"turn": victory.domination.falls_from_turn, "percent": victory.domination.lowest_percent}
            yield _("After turn %(turn)s that slowly falls to %(percent)s percent.") % fall
    if victory.ascension.enabled:
        yield _("Ascension (turns to hold it: %(turns)s).") % {"turns": victory.ascension.turns}
    if victory.wealth.enabled:
        yield _("Wealth (credits: %(credits)s).") % {"credits": victory.wealth.credits}
    if victory.from_turn:
        yield _("These win only from turn %(turn)s on.") % {"turn": victory.from_turn}
    if victory.last_turn.enabled:
        yield _("Most planets at turn %(turn)s.") % {"turn": victory.last_turn.turn}
