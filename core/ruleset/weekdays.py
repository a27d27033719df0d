"""Times of the week, and lists of turn times as people type them."""

import re
from datetime import time
from typing import Annotated, Any

from pydantic import Field, StrictInt, model_validator

from core.ruleset.mistakes import Mistake, gettext_noop
from core.ruleset.values import Section

# In each of the site's languages. No two days share their first two letters, so any longer beginning names one.
DAY_NAMES = (
    ("monday", "montag"),
    ("tuesday", "dienstag"),
    ("wednesday", "mittwoch"),
    ("thursday", "donnerstag"),
    ("friday", "freitag"),
    ("saturday", "samstag"),
    ("sunday", "sonntag"),
)
_TIME = r"(?P<hour>\d{1,2})(?:[:.](?P<minute>\d\d)(?::(?P<second>\d\d))?)?(?:\s*(?P<half>[ap])\.?m\b\.?)?(?![\w:+])"
_DAYS = r"(?P<first>[^\W\d]+)\.?(?:\s*[-\u2013]\s*(?P<last>[^\W\d]+)\.?)?:?"
_WORD = re.compile(rf"\b(?:and|at|und|um|uhr)\b|{_TIME}|{_DAYS}|(?P<other>[^\s,;&/]+)", re.IGNORECASE)


class WeeklyTime(Section):
    """A local time on one day of the week, Monday being 0. A file may write it as "Mon 19:00"."""

    day: Annotated[StrictInt, Field(ge=0, le=6)]
    at: time

    @model_validator(mode="before")
    @classmethod
    def _from_words(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        daily, weekly = read_times(value)
        if daily or len(weekly) != 1:
            raise _not_a_time(value)
        return dict(weekly[0])


def read_times(typed: str) -> tuple[tuple[time, ...], tuple[WeeklyTime, ...]]:
    """The daily and the weekly times in a list like "12:00, Mon-Wed, Sat 19:00 21:00". Raises `Mistake`.

    Days hold for the times after them, up to the next day.
    """
    found: set[tuple[int, time]] = set()
    daily: set[time] = set()
    days: list[int] = []
    waiting = ""
    for word in _WORD.finditer(typed):
        if word["first"]:
            days, waiting = (days if waiting else []) + _days(word), word[0]
        elif word["hour"]:
            found.update((day, _time(word)) for day in days)
            daily.update(() if days else [_time(word)])
            waiting = ""
        elif word["other"]:
            raise _not_a_time(word[0])
    if waiting:
        raise Mistake(gettext_noop("`%(day)s` needs a time after it, like `Mon 19:00`"), day=waiting)
    return tuple(sorted(daily)), tuple(WeeklyTime(day=day, at=at) for day, at in sorted(found) if at not in daily)


def _days(word: re.Match[str]) -> list[int]:
    first, last = _day(word["first"]), _day(word["last"] or word["first"])
    return [(first + step) % 7 for step in range((last - first) % 7 + 1)]


def _day(typed: str) -> int:
    start = typed.casefold()
    for day, names in enumerate(DAY_NAMES):
        if len(start) > 1 and any(f"{name}s".startswith(start) for name in names):
            return day
    raise _not_a_time(typed)


def _time(word: re.Match[str]) -> time:
    hour, minute, second = (int(word[part] or 0) for part in ("hour", "minute", "second"))
    if hour > (12 if word["half"] else 23) or max(minute, second) > 59:
        raise _not_a_time(word[0])
    if word["half"]:
        hour = hour % 12 + 12 * (word["half"].lower() == "p")
    return time(hour, minute, second)


def _not_a_time(typed: str) -> Mistake:
    return Mistake(gettext_noop("`%(typed)s` is no day or time like `19:00` or `Mon 19:00`"), typed=typed[:40])
