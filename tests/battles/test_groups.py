"""A large turn's battles are fought and applied in groups."""

import threading

import pytest
from django.db import connection, transaction

from battles.models import Battle, Seat
from battles.services import results
from battles.services.seats import set_autopilot
from campaign.models import Influence, Wallet
from clans.models import Player
from core.actions import jobs
from core.actions.giving_way import QUEUE_LOCK, giving_way
from core.models import Job
from notifications.models import Notification
from seasons.lifecycle import pause_season, resume_season
from seasons.turns import run_turn_now
from tests.battles.support import problems
from tests.support.crowds import BATTLES
from tests.support.world import under_gate

pytestmark = pytest.mark.both_databases


def running():
    return list(Battle.objects.filter(status="running").order_by("pk"))


def what_was_won():
    seats = Seat.objects.order_by("player").values_list("player", "battle__winner", "xp", "influence", "ships_gained")
    folded = Notification.objects.filter(topic="battle").order_by("player")
    return [
        list(seats),
        list(Player.objects.order_by("pk").values_list("xp", "rating", "battles_fought")),
        list(Wallet.objects.order_by("player").values_list("ships", "credits")),
        list(Influence.objects.filter(points__gt=0).order_by("planet", "player").values_list("player", "points")),
        list(folded.values_list("player", "unread", "part_of__params__battle__name")),
    ]


def test_groups_give_what_one_battle_after_the_other_gives(crowd, workers):
    with transaction.atomic():
        run_turn_now()
        jobs.run_due_jobs()
        one_by_one = what_was_won()
        transaction.set_rollback(True)

    workers.after(run_turn_now)
    assert [len(ids) for _, (ids, _ticket) in workers.sent] == [2] * (BATTLES // 2)
    workers.sent.extend(workers.sent[:])  # A broker may deliver twice.
    workers.run()

    assert what_was_won() == one_by_one
    assert Battle.objects.filter(status="finished").count() == BATTLES
    assert not Job.objects.filter(kind="battle").exists()
    assert problems(crowd, replays=True) == []


def test_a_battle_that_keeps_failing_holds_up_no_other(crowd, workers, monkeypatch):
    workers.after(run_turn_now)
    broken, carry_over = running()[0], results.carry_over_board

    def fail_for_one(season, battle, *rest):
        if battle == broken:
            raise ValueError("A fault of this battle alone.")
        carry_over(season, battle, *rest)

    monkeypatch.setattr(results, "carry_over_board", fail_for_one)
    workers.run()
    assert len(running()) == 2
    workers.after(jobs.send_due_jobs)
    workers.run()
    assert running() == [broken]


def test_a_seat_taken_over_in_the_queue_is_waited_for(crowd, workers):
    workers.after(run_turn_now)
    battle = crowd.raiders[0].seats.get().battle
    workers.after(lambda: set_autopilot(player=crowd.raiders[0], battle=battle, autopilot=False))
    workers.run()
    assert running() == [battle]
    assert Job.objects.filter(kind="battle", object_id=battle.pk).exists()


def test_a_pause_holds_the_queue_back_and_loses_none_of_it(crowd, workers):
    workers.after(run_turn_now)
    pause_season()
    workers.run()
    assert len(running()) == BATTLES
    workers.after(resume_season)
    workers.run()
    assert (running(), problems(crowd)) == ([], [])


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_queued_work_waits_for_its_like_and_a_person_does_not():
    seen = []

    def elsewhere():
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [QUEUE_LOCK])
            seen.append(cursor.fetchone()[0])
        under_gate(lambda season: seen.append("acted"))
        connection.close()

    with giving_way():
        (thread := threading.Thread(target=elsewhere)).start()
        thread.join()
    assert seen == [False, "acted"]
