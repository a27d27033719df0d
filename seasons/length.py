"""How long a season is likely to last on its timetable."""

from datetime import datetime, timedelta
from itertools import islice, takewhile
from typing import NamedTuple

from core.ruleset import Ruleset
from core.ruleset.timetable import Timetable
from seasons.presets import Preset

MOST_TURNS = 20_000
# By how much a season may be longer or shorter than its preset says, before the organiser is warned.
TOLERANCE = 1.25


class Length(NamedTuple):
    """`likely_end` is None without a preset that has a length, and `latest_end` if nothing near ends the season."""

    likely_end: datetime | None
    latest_end: datetime | None
    misses_preset: bool


def season_length(preset: Preset, rules: Ruleset, timetable: Timetable, start: datetime, turn: int = 0) -> Length:
    """From `start`, when `turn` turns have run. A preset's rules decide a season in the turns that its length has."""

    def time_of(number: int) -> datetime | None:
        ahead = max(1, number - turn)
        return next(islice(timetable.turns_after(start), ahead - 1, None)) if ahead <= MOST_TURNS else None

    last_turn = time_of(rules.victory.last_turn.turn) if rules.victory.last_turn.enabled else None
    latest = min(filter(None, (last_turn, timetable.ends_at)), default=None)
    if preset.hours is None:
        return Length(None, latest, False)
    planned = timedelta(hours=preset.hours)
    turns = sum(1 for _ in takewhile(lambda at: at <= start + planned, preset.timetable.turns_after(start)))
    likely = min(filter(None, (time_of(turns), latest)), default=None)
    misses = not turn and likely is not None and not planned / TOLERANCE <= likely - start <= planned * TOLERANCE
    return Length(likely, latest, misses)
