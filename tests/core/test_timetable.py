from datetime import UTC, datetime, time, timedelta
from itertools import islice, pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from core.ruleset.timetable import Timetable

pytestmark = pytest.mark.standalone

BERLIN = ZoneInfo("Europe/Berlin")
# In 2030 Berlin's clocks skip 02:00-03:00 on 31 March, and repeat that hour on 27 October.
SPRING, AUTUMN = datetime(2030, 3, 30, tzinfo=UTC), datetime(2030, 10, 25, 23, tzinfo=UTC)
NOON = datetime(2030, 1, 7, 12, tzinfo=UTC)
MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


def in_berlin(**fields):
    return Timetable(time_zone="Europe/Berlin", **fields)


def played(timetable, start, turns):
    """The turns as a season runs them: each is worked out from the one before, a second late."""
    times = [timetable.next_after(start)]
    while len(times) < turns:
        times.append(timetable.following(times[-1], times[-1] + timedelta(seconds=1)))
    return times


def local(timetable, start, turns):
    return [f"{moment.astimezone(BERLIN):%d %H:%M %Z}" for moment in played(timetable, start, turns)]


def test_a_turn_at_half_past_two_is_not_dropped_when_the_clocks_skip_it():
    assert local(in_berlin(times=["02:30"]), SPRING, 3) == ["30 02:30 CET", "31 03:30 CEST", "01 02:30 CEST"]


def test_a_turn_at_half_past_two_is_not_doubled_when_the_clocks_repeat_it():
    assert local(in_berlin(times=["02:30"]), AUTUMN, 3) == ["26 02:30 CEST", "27 02:30 CEST", "28 02:30 CET"]


def test_a_skipped_time_that_lands_on_a_listed_one_still_gives_both_turns():
    assert local(in_berlin(times=["02:30", "03:30"]), SPRING + DAY, 2) == ["31 03:30 CEST", "31 03:31 CEST"]


@given(st.sets(st.builds(time, st.integers(2, 3), st.sampled_from([0, 1, 2, 30, 31])), min_size=1))
def test_every_day_has_as_many_turns_as_listed_times(times):
    for start in (SPRING - HOUR, AUTUMN):
        turns = played(in_berlin(times=sorted(times)), start, 3 * len(times))
        days = [turn.astimezone(BERLIN).date() for turn in turns]
        assert [days.count(day) for day in sorted(set(days))] == [len(times)] * 3
        assert all(earlier < later for earlier, later in pairwise(turns))


@pytest.mark.parametrize("start", [SPRING, AUTUMN])
def test_an_interval_ignores_clock_changes(start):
    assert played(in_berlin(every_seconds=3600), start, 48) == [start + HOUR * hours for hours in range(1, 49)]


def test_no_turn_falls_in_the_quiet_hours():
    quiet = {"quiet_from": "23:00", "quiet_until": "07:00"}
    assert local(in_berlin(every_seconds=5 * 3600, **quiet), NOON, 3) == [
        "07 18:00 CET",
        "08 07:00 CET",
        "08 12:00 CET",
    ]
    assert local(in_berlin(times=["03:00", "07:00", "23:00"], **quiet), NOON, 2) == ["08 07:00 CET", "09 07:00 CET"]


@pytest.mark.parametrize(
    ("start", "expected"),
    [(SPRING, ["31 03:30 CEST", "31 03:50 CEST"]), (AUTUMN, ["27 02:30 CEST", "27 02:50 CEST", "27 02:10 CET"])],
)
def test_quiet_hours_that_end_in_a_clock_change_end_once(start, expected):
    timetable = in_berlin(every_seconds=1200, quiet_from="22:00", quiet_until="02:30")
    assert local(timetable, start + DAY, len(expected)) == expected


@pytest.mark.parametrize(
    ("timetable", "next_turn"),
    [
        (Timetable(every_seconds=3600), NOON + DAY + 70 * MINUTE),
        (Timetable(times=["12:00", "18:00"]), NOON + 30 * HOUR),
    ],
)
def test_after_a_days_outage_one_turn_runs_and_the_timetable_resumes(timetable, next_turn):
    assert timetable.following(due=NOON, now=NOON + DAY + 10 * MINUTE) == next_turn


def test_a_late_turn_keeps_the_rhythm_and_an_early_one_is_an_extra():
    hourly = Timetable(every_seconds=3600)
    assert hourly.following(due=NOON, now=NOON + 5 * MINUTE) == NOON + HOUR
    assert hourly.following(due=NOON, now=NOON - 5 * MINUTE) == NOON


def test_a_pause_stops_an_interval_and_skips_listed_times():
    pause = 26 * HOUR
    resumed = NOON - 10 * MINUTE + pause
    assert Timetable(every_seconds=3600).after_pause(NOON, pause, resumed) == resumed + 10 * MINUTE
    assert Timetable(times=["12:00", "18:00"]).after_pause(NOON, pause, resumed) == NOON + 30 * HOUR
    sleepy = Timetable(every_seconds=3600, quiet_from="13:00", quiet_until="20:00")
    assert sleepy.after_pause(NOON, pause, resumed) == NOON + 32 * HOUR


def test_the_announced_turns_are_those_that_are_played():
    timetable = in_berlin(times=["02:30", "12:00"])
    turns = list(islice(timetable.turns_after(SPRING), 10))
    assert timetable.starting_with(turns[0], 10) == turns == played(timetable, SPRING, 10)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "either an interval or a list"),
        ({"every_seconds": 60, "times": ["12:00"]}, "either an interval or a list"),
        ({"every_seconds": 60, "time_zone": "Mars/Olympus"}, "is not a time zone"),
        ({"every_seconds": 60, "time_zone": "Europe"}, "is not a time zone"),
        ({"every_seconds": 60, "quiet_from": "22:00"}, "a start and an end"),
        ({"times": ["12:00+02:00"]}, "carry no offset"),
        ({"times": ["23:00"], "quiet_from": "22:00", "quiet_until": "06:00"}, "every listed time"),
    ],
)
def test_a_timetable_without_turns_is_refused_with_the_cause(fields, cause):
    with pytest.raises(ValidationError, match=cause):
        Timetable(**fields)
