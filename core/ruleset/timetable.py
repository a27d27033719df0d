"""When turns fall. Pure arithmetic on times."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import count, islice
from typing import Annotated, Self
from zoneinfo import ZoneInfo

from pydantic import AwareDatetime, Field, StrictInt, field_validator, model_validator

from core.ruleset.mistakes import Mistake, gettext_noop
from core.ruleset.values import Section
from core.ruleset.weekdays import WeeklyTime

LONGEST_INTERVAL = 7 * 24 * 3600


class Timetable(Section):
    """A turn `every_seconds`, or each day at the local `times` and each week at the `weekly` ones.

    None falls from `quiet_from` until `quiet_until`.
    """

    every_seconds: Annotated[StrictInt, Field(ge=1, le=LONGEST_INTERVAL)] | None = None
    times: tuple[time, ...] = ()
    weekly: tuple[WeeklyTime, ...] = ()
    time_zone: str = "UTC"
    quiet_from: time | None = None
    quiet_until: time | None = None
    ends_at: AwareDatetime | None = None

    @field_validator("time_zone")
    @classmethod
    def _zone_exists(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except (KeyError, ValueError, OSError):
            raise Mistake(
                gettext_noop("`%(name)s` is not a time zone; write it like `Europe/Berlin`"), name=name
            ) from None
        return name

    @model_validator(mode="after")
    def _has_turns(self) -> Self:
        listed = (*self.times, *(weekly.at for weekly in self.weekly))
        if (self.every_seconds is None) == (not listed):
            raise Mistake(gettext_noop("a timetable has either an interval or a list of times"))
        if any(moment and moment.tzinfo for moment in (*listed, self.quiet_from, self.quiet_until)):
            raise Mistake(gettext_noop("times are local to the time zone, and carry no offset"))
        if (self.quiet_from is None) != (self.quiet_until is None):
            raise Mistake(gettext_noop("quiet hours need a start and an end"))
        if listed and all(self._is_quiet(moment) for moment in listed):
            raise Mistake(gettext_noop("every listed time falls in the quiet hours"))
        return self

    def next_after(self, moment: datetime) -> datetime:
        return next(self.turns_after(moment))

    def following(self, due: datetime, now: datetime) -> datetime:
        """The turn after the one that was due at `due` and ran at `now`.

        A little lateness keeps the rhythm. After an outage the timetable resumes from now. An early turn is an extra.
        """
        if now < due:
            return due
        if self.every_seconds and now < due + timedelta(seconds=self.every_seconds / 2):
            return self.next_after(due)
        return self.next_after(now)

    def after_pause(self, due: datetime, pause: timedelta, now: datetime) -> datetime:
        """The next turn, when one was due at `due` as the pause began."""
        if self.every_seconds:
            return self.next_after(due + pause - timedelta(seconds=self.every_seconds))
        return self.next_after(now)

    def taking_over(self, former: "Timetable", due: datetime, now: datetime) -> datetime:
        """The next turn, when this timetable replaces one whose next turn was due at `due`.

        It stays if the interval is the same and the quiet hours allow it, or if both list the same next time.
        """
        if self.every_seconds != former.every_seconds:
            return self.next_after(now)
        if not self.every_seconds:
            return due if self.next_after(now) == former.next_after(now) else self.next_after(now)
        interval = timedelta(seconds=self.every_seconds)
        if due > now + interval:  # The former quiet hours held it back.
            return min(self.next_after(due - interval), self.next_after(now))
        return self.next_after(due - interval)

    def ending_later(self, delay: timedelta) -> Self:
        return self.model_copy(update={"ends_at": self.ends_at + delay}) if self.ends_at else self

    def starting_with(self, first: datetime, turns: int) -> list[datetime]:
        return [first, *islice(self.turns_after(first), turns - 1)]

    def turns_after(self, moment: datetime) -> Iterator[datetime]:
        moment = moment.astimezone(UTC)
        return self._at_intervals(moment, self.every_seconds) if self.every_seconds else self._at_times(moment)

    def _at_intervals(self, moment: datetime, seconds: int) -> Iterator[datetime]:
        while True:
            moment += timedelta(seconds=seconds)
            local = moment.astimezone(ZoneInfo(self.time_zone))
            if self.quiet_until is not None and self._is_quiet(local.time()):
                day = local.date() + timedelta(days=local.time() >= self.quiet_until)
                moment = max(moment, self._instant(day, self.quiet_until))
            yield moment

    def _at_times(self, moment: datetime) -> Iterator[datetime]:
        today = moment.astimezone(ZoneInfo(self.time_zone)).date()
        for days in count(-1):
            day, previous = today + timedelta(days=days), None
            times = {*self.times, *(weekly.at for weekly in self.weekly if weekly.day == day.weekday())}
            for instant in sorted(self._instant(day, listed) for listed in times if not self._is_quiet(listed)):
                # When the clocks skip 02:30 it lands on 03:30, which may be listed too. Both turns must fall.
                previous = previous + timedelta(minutes=1) if previous and instant <= previous else instant
                if previous > moment:
                    yield previous

    def _instant(self, day: date, local: time) -> datetime:
        """A repeated local time means its first occurrence, and a skipped one the hour after."""
        return datetime.combine(day, local, ZoneInfo(self.time_zone)).astimezone(UTC)

    def _is_quiet(self, local: time) -> bool:
        if self.quiet_from is None or self.quiet_until is None:
            return False
        return within_hours(local, self.quiet_from, self.quiet_until)


def within_hours(local: time, start: time, end: time) -> bool:
    """Whether a time of day lies from `start` until `end`, which may be past midnight."""
    return start <= local < end if start <= end else local >= start or local < end
