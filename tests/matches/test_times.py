from datetime import timedelta

import icalendar
import pytest
from django.urls import reverse

from battles.services.stopped_time import make_up_for_outage
from campaign.models import Fleet
from campaign.services.calendars import reset_calendar
from core import clock
from core.models import Heartbeat
from core.processes.status import HEARTBEAT
from seasons.lifecycle import pause_season, resume_season
from tests.battles.support import seat
from tests.matches.support import attack, duel, make_referee, match_of, post, refused, reported, state, told, wait
from tests.support.world import api_client, fresh, page_client


def propose(player, battle, **ahead):
    return post(player, battle, "times", at=(clock.now() + timedelta(**ahead)).isoformat())


def agree(world, battle, **ahead):
    proposal = propose(world.ada, battle, **ahead).json()
    return post(world.cy, battle, f"times/{proposal['id']}/accept")


def test_the_other_side_accepts_a_time_and_it_is_in_both_calendars(world):
    battle = duel(world)
    first, second = (propose(world.ada, battle, days=days).json() for days in (1, 2))
    assert refused(post(world.ada, battle, f"times/{first['id']}/accept")) == (403, "own_proposal")
    assert refused(post(world.di, battle, f"times/{first['id']}/accept")) == (403, "not_in_match")
    assert post(world.cy, battle, f"times/{second['id']}/accept").json()["match"]["time"] == second["at"]
    assert refused(post(world.cy, battle, f"times/{first['id']}/accept")) == (409, "proposal_closed")

    for player, entries in ((world.ada, 1), (world.cy, 1), (world.di, 0)):
        feed = page_client().get(reverse("attack-calendar"), {"key": reset_calendar(player=player).secret})
        events = icalendar.Calendar.from_ical(feed.content).events
        assert [event.start for event in events] == [match_of(battle).time] * entries


def test_a_new_time_is_a_later_version_of_the_same_calendar_entry(world):
    battle, key, entries = duel(world), reset_calendar(player=world.ada).secret, []
    for days in (2, 1):
        agree(world, battle, days=days)
        entries += icalendar.Calendar.from_ical(
            page_client().get(reverse("attack-calendar"), {"key": key}).content
        ).events
    first, second = entries
    assert first["uid"] == second["uid"] and first["sequence"] < second["sequence"] and first.start > second.start


@pytest.mark.parametrize(("days", "code"), [(-1, "time_passed"), (7, "after_deadline")])
def test_a_time_lies_between_now_and_the_deadline(world, days, code):
    assert refused(propose(world.ada, duel(world), days=days)) == (409, code)


def test_missing_an_agreed_time_for_which_the_other_side_checked_in_forfeits(world, time):
    battle = duel(world)
    agree(world, battle, hours=2)
    wait(time, minutes=104)
    assert refused(post(world.ada, battle, "check-in")) == (409, "check_in_closed")
    wait(time, minutes=1)
    assert post(world.ada, battle, "check-in").status_code == 200
    wait(time, minutes=30)
    assert told(world.cy)[-2:] == ["check_in", "forfeited"]
    assert (state(battle), match_of(battle).report.kind) == (("reported", None), "no_show")

    wait(time, days=1)

    assert state(battle) == ("closed", "attacker")
    assert (seat(battle, world.ada).xp, fresh(world.ada).rating, fresh(world.cy).rating) == (50, 1500, 1500)


def test_once_both_have_checked_in_nobody_forfeits_or_slips_out(world, time):
    battle = duel(world)
    agree(world, battle, minutes=10)
    for player in (world.ada, world.cy):
        post(player, battle, "check-in")
    wait(time, hours=1)
    assert state(battle) == ("to_play", None)
    leaving = api_client(world.cy).delete(f"/api/v1/battles/{battle.pk}/line-up/{world.cy.pk}/")
    assert refused(leaving) == (409, "match_under_way")


@pytest.mark.parametrize(
    ("talks", "result"),
    [("", None), ("a", "attacker"), ("d", "defender"), ("ad", "defender"), ("ada", None), ("aad", "defender")],
)
def test_the_side_that_answered_no_proposal_forfeits(world, time, talks, result):
    battle = duel(world)
    for hours, side in enumerate(talks, 1):
        propose(world.ada if side == "a" else world.cy, battle, hours=hours)
    wait(time, days=7)
    wait(time, days=1)
    assert state(battle) == ("closed", result)
    assert match_of(battle).reports.count() == bool(result)


def test_a_proposal_at_the_last_minute_wins_nothing(world, time):
    battle = duel(world)
    wait(time, days=6, hours=22)
    assert told(world.cy)[-1] == "reminder_to_play"
    propose(world.ada, battle, minutes=30)
    wait(time, hours=2)
    assert (fresh(battle).status, Fleet.objects.get().ships) == ("called_off", 3)


def test_an_undefended_planet_falls(world, time):
    world.give_influence(world.cy, "Alpha")
    world.give(world.ada, ships=3)
    held, neutral = attack(world, world.ada), attack(world, world.bob, planet="Delta")
    wait(time, days=2)
    assert (state(held), state(neutral)) == (("reported", None), ("closed", "attacker"))
    wait(time, days=1)
    assert (world.planet("Alpha").owner, world.planet("Delta").owner) == (world.ada, world.bob)


def test_both_sides_extend_once_and_a_referee_at_will(world):
    battle = duel(world)
    before = fresh(battle).deadline
    assert post(world.ada, battle, "extend", minutes=60).json()["match"]["extension"]["minutes"] == 60
    post(world.ada, battle, "extend", minutes=60)
    assert refused(post(world.cy, battle, "extend", minutes=5000)) == (409, "extension_too_long")
    assert fresh(battle).deadline == before
    post(world.cy, battle, "extend", minutes=60)
    assert refused(post(world.ada, battle, "extend", minutes=60)) == (409, "already_extended")
    assert refused(post(make_referee("biased", world.red), battle, "extend", minutes=60)) == (403, "own_match")
    post(make_referee(), battle, "extend", minutes=5000)
    assert fresh(battle).deadline == before + timedelta(minutes=5060)


def test_a_pause_moves_every_deadline(world, time):
    world.give_influence(world.cy, "Alpha")
    battle = attack(world, world.ada)
    pause_season()
    wait(time, days=30)
    assert refused(post(world.cy, battle, "line-up")) == (409, "season_paused")
    resume_season()
    wait(time, days=1)
    post(world.cy, battle, "line-up")
    assert match_of(battle).deadline == clock.now() + timedelta(days=6)


def test_a_pause_during_check_in_forfeits_nobody(world, time):
    battle = duel(world)
    agree(world, battle, minutes=10)
    post(world.ada, battle, "check-in")
    pause_season()
    wait(time, hours=1)
    resume_season()
    wait(time, minutes=1)
    assert (state(battle), match_of(battle).time, told(world.cy)[-1]) == (("to_play", None), None, "time_lost")


def test_an_outage_leaves_time_to_dispute(world, time):
    battle = reported(world)
    Heartbeat.objects.create(name=HEARTBEAT)
    wait(time, days=2)
    assert not make_up_for_outage()
    assert match_of(battle).deadline == clock.now() + timedelta(days=1)
    assert post(world.cy, battle, "dispute", reason="I won").json()["match"]["stage"] == "disputed"
