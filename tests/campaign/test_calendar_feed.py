"""Calendar apps know an entry by its UID, and take a change only with a higher SEQUENCE."""

import icalendar
import pytest

from campaign.services.attacks import cancel_attack, schedule_attack
from campaign.services.calendars import reset_calendar
from seasons.lifecycle import pause_season, resume_season
from tests.campaign.helpers import time_of_turn
from tests.support.world import page_client


@pytest.fixture
def feed(world):
    key = reset_calendar(player=world.ada).secret
    return lambda: icalendar.Calendar.from_ical(page_client().get("/attacks/calendar.ics", {"key": key}).content)


def test_an_empty_feed_has_a_component(feed):
    assert [component.name for component in feed().subcomponents] == ["VTIMEZONE"]


def test_an_attack_stays_one_entry_whatever_becomes_of_its_shares(world, time, feed):
    def share(player, turn=9):
        return schedule_attack(
            player=player, planet=world.planet("Bravo"), ships=1, at=time_of_turn(turn), when_ready=True
        )

    def pause():
        pause_season()
        time.advance(seconds=90)
        resume_season()

    first = share(world.ada)
    versions = feed().events
    for change in (lambda: share(world.bob), lambda: cancel_attack(player=world.ada, attack=first), pause):
        change()
        versions += feed().events
    assert [entry["uid"] for entry in versions] == [f"attack-{first.pk}@testserver"] * 4
    sequences = [entry["sequence"] for entry in versions]
    assert sequences == sorted(set(sequences)) and versions[-1].start > versions[0].start
    share(world.ada, turn=20)
    assert len({entry["uid"] for entry in feed().events}) == 2
