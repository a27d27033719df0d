"""A season at a glance: its settings and its length in words."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils.dates import WEEKDAYS_ABBR
from django.utils.formats import date_format
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from campaign.models import Victory
from core.models import Season
from core.ruleset import Ruleset
from core.ruleset.loading import battle_numbers
from core.ruleset.timetable import Timetable
from core.text.durations import duration, roughly
from organiser.switches import SWITCHES, switched_off
from seasons.length import season_length
from seasons.presets import STANDARD, presets

FOUNDING = gettext_lazy("found or join any clan")
PLACEMENTS = {
    "choice": gettext_lazy("choose among the factions that are not ahead in numbers"),
    "dealt": gettext_lazy("are dealt, so that sizes and ratings even out"),
    "roster": gettext_lazy("are placed only by the organiser"),
}
BATTLE_RULES = {"brisk": gettext_lazy("brisk rules"), "classic": gettext_lazy("classic rules")}
VENUES = {"here": gettext_lazy("on this site"), "elsewhere": gettext_lazy("in another game")}


def length_sentences(
    preset: str, rules: Ruleset, timetable: Timetable, start: datetime, turn: int = 0
) -> tuple[str, list[str]]:
    """When the season ends, and a warning if that is far from what its preset says."""
    planned = presets().get(preset, STANDARD)
    length, sentences, warnings = season_length(planned, rules, timetable, start, turn), [], []
    if length.likely_end:
        sentences.append(_("Likely to end around %(date)s.") % {"date": _local(length.likely_end, timetable)})
    if length.latest_end and length.latest_end != length.likely_end:
        sentences.append(_("It ends by %(date)s at the latest.") % {"date": _local(length.latest_end, timetable)})
    if length.likely_end and length.misses_preset:
        warning = _("With these settings the season lasts about %(actual)s. “%(preset)s” is made for %(planned)s.")
        ends = {"actual": length.likely_end, "planned": start + timedelta(hours=planned.hours or 0)}
        spans = {key: roughly(end - start) for key, end in ends.items()}
        warnings.append(warning % {"preset": planned.name.translated(get_language()), **spans})
    return " ".join(sentences), warnings


def season_facts(rules: Ruleset, timetable: Timetable) -> list[tuple[str, str]]:
    return [
        (_("Turns"), " ".join(_timetable_sentences(timetable))),
        (_("Battles"), str(VENUES["elsewhere" if rules.autohost.referee else "here"])),
        *([] if rules.fought_elsewhere else [(_("Lane battles"), _battle_rules(rules))]),
        (_("Players without a clan"), str(FOUNDING if rules.clans.founding else PLACEMENTS[rules.clans.placement])),
        *([(_("Play without"), ", ".join(str(SWITCHES[it]) for it in off))] if (off := switched_off(rules)) else []),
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


def _battle_rules(rules: Ruleset) -> str:
    name = battle_numbers(rules)
    return str(BATTLE_RULES[name]) if name else _("this season's own numbers")


def _local(moment: datetime, timetable: Timetable) -> str:
    local = moment.astimezone(ZoneInfo(timetable.time_zone))
    return f"{date_format(local)}, {local:%H:%M}"


def _timetable_sentences(timetable: Timetable) -> Iterator[str]:
    if timetable.every_seconds:
        yield _("Every %(interval)s.") % {"interval": duration(timetable.every_seconds, most_units=4)}
    if timetable.times:
        yield _("Each day at %(times)s.") % {"times": ", ".join(f"{moment:%H:%M}" for moment in timetable.times)}
    if timetable.weekly:
        yield _("Each week on %(times)s.") % {"times": ", ".join(weekly_times(timetable))}
    if timetable.quiet_from is not None:
        hours = {"start": f"{timetable.quiet_from:%H:%M}", "end": f"{timetable.quiet_until:%H:%M}"}
        yield _("None from %(start)s until %(end)s.") % hours
    if timetable.ends_at:
        yield _("The season ends on %(date)s.") % {"date": _local(timetable.ends_at, timetable)}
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
