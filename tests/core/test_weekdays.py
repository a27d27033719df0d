from datetime import UTC, datetime, time

import pytest

from core.ruleset.mistakes import Mistake
from core.ruleset.timetable import Timetable
from core.ruleset.weekdays import read_times
from seasons.plans import changed_timetable, listed_times

pytestmark = pytest.mark.standalone


@pytest.mark.parametrize(
    "typed",
    [
        "Mon 19:00, Thu 19:00",
        "thursday 19:00; MONDAY 19:00",
        "Mon, Thu 19:00",
        "Mondays and Thursdays at 7 pm",
        "Mo. und Do. 19.00 Uhr",
        "Mon: 19:00:00\nThu 7:00pm, Mon 19:00",
    ],
)
def test_one_week_however_it_is_typed(typed):
    daily, weekly = read_times(typed)
    assert (daily, [(each.day, each.at) for each in weekly]) == ((), [(0, time(19)), (3, time(19))])


def test_days_hold_for_the_times_after_them():
    daily, weekly = read_times("12:00, Sat-Mon 19:00 21:30")
    assert daily == (time(12),)
    assert {(each.day, each.at) for each in weekly} == {(d, t) for d in (5, 6, 0) for t in (time(19), time(21, 30))}


@pytest.mark.parametrize("typed", ["Mon", "19:00 Mon", "Mon 25:00", "Moon 19:00", "M 19:00", "19:00+02:00", "1900"])
def test_what_is_unclear_is_refused(typed):
    with pytest.raises(Mistake):
        read_times(typed)


def test_weekly_turns_keep_their_local_time_when_the_clocks_change():
    timetable = changed_timetable(
        Timetable(every_seconds=5), time_zone="Europe/Berlin", **listed_times("Mon, Thu 19:00")
    )
    stored = Timetable.model_validate(timetable.model_dump(mode="json"))
    turns = stored.starting_with(stored.next_after(datetime(2030, 3, 26, tzinfo=UTC)), 3)
    assert [f"{turn:%a %d %H:%M}" for turn in turns] == ["Thu 28 18:00", "Mon 01 17:00", "Thu 04 17:00"]
