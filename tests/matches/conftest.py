import pytest

from core.ruleset.timetable import LONGEST_INTERVAL, Timetable
from tests.battles.support import problems
from tests.matches.support import league


@pytest.fixture
def make_league(make_world):
    """A turn falls once a week. Whatever a test does, the audit must hold after it."""
    worlds = []

    def make(**changes):
        worlds.append(make_world(rules=league(**changes), timetable=Timetable(every_seconds=LONGEST_INTERVAL)))
        return worlds[0]

    yield make
    assert [problem for world in worlds for problem in problems(world)] == []


@pytest.fixture
def world(make_league):
    return make_league()
