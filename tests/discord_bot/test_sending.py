"""Webhooks, digests and direct messages, against the stand-in for Discord."""

import json
from datetime import time as time_of_day
from datetime import timedelta

import pytest

from battles.events import BATTLE_RESULTS
from campaign.services.attacks import schedule_attack
from clans.models import Player
from clans.services.board import write_post
from core import clock
from core.actions.jobs import run_due_jobs
from core.models import Event
from core.ruleset.timetable import Timetable
from notifications.choices import Choices
from notifications.discord.digest import digest_body
from notifications.mail import change_choices
from notifications.models import Notification, Webhook
from notifications.webhooks.services import send_test, set_webhook
from seasons.turns import run_turn_now
from tests.discord_bot.conftest import IDS, link
from tests.support.world import fresh, make_player


def hook(discord, player, clan=None, **options):
    url = f"{discord.origin}/api/webhooks/1/secret?thread_id=5"
    return set_webhook(player=player, clan_id=clan and clan.pk, url=url, format="discord", language="en", **options)


def plan(world):
    at = world.season.upcoming_turns(50)[-1]
    return schedule_attack(player=world.ada, planet=world.planet("Bravo"), ships=2, at=at)


def test_a_plan_names_its_time_and_mentions_exactly_those_who_have_not_joined(discord, world):
    link("ada", "bob", "cy")
    make_player("unlinked", world.red)
    hook(discord, world.ada, world.red)
    attack = plan(world)
    write_post(player=world.bob, text="@everyone <@103> go\nnow")
    run_due_jobs()
    (sent,) = discord.received["webhook"]
    assert (
        f"2 ships, at <t:{int(attack.at.timestamp())}:f>" in sent["content"] and f"<@{IDS['bob']}>" in sent["content"]
    )
    assert sent["allowed_mentions"] == {"parse": [], "users": [IDS["bob"]]}
    assert "go now" in sent["content"] and "@everyone" not in sent["content"] and "<@103>" not in sent["content"]


def test_a_long_wait_is_bounded_and_a_test_lifts_it(discord, world, time):
    webhook = hook(discord, world.ada, world.red)
    discord.failures.append((429, {"retry_after": 43200, "global": False}))
    plan(world)
    run_due_jobs()
    assert fresh(webhook).not_before - clock.now() == timedelta(minutes=15)
    send_test(player=world.ada, clan_id=world.red.pk)
    run_due_jobs()
    assert "is testing" in discord.received["webhook"][0]["content"]


@pytest.mark.parametrize(
    ("status", "code", "problem", "active"),
    [(403, 40333, "blocked", True), (400, 220001, "forum", False), (404, 10015, "gone", False)],
)
def test_each_of_discords_errors_gets_its_own_advice(discord, world, status, code, problem, active):
    webhook = hook(discord, world.ada, world.red)
    discord.failures.append((status, {"code": code}))
    plan(world)
    run_due_jobs()
    assert (fresh(webhook).problem, fresh(webhook).active, webhook.deliveries.exists()) == (problem, active, active)


@pytest.mark.parametrize(("digest", "after_the_turn"), [(Webhook.Digest.TURN, 2), (Webhook.Digest.DAY, 1)])
def test_a_digest_with_the_map_takes_the_place_of_single_events(discord, make_world, time, digest, after_the_turn):
    world = make_world(timetable=Timetable(every_seconds=3 * 24 * 3600))
    Player.objects.filter(pk=world.merc.pk).update(is_staff=True)
    hook(discord, world.merc, digest=digest)

    def digests_after(**wait):
        run_due_jobs()
        time.advance(**wait)
        run_due_jobs()
        return len(discord.received["webhook"])

    world.give_influence(world.ada, "Alpha")
    assert digests_after(minutes=2) == 1
    world.give_influence(world.cy, "Echo")
    world.give_influence(world.cy, "Delta")
    assert digests_after(hours=1) == 1
    run_turn_now()
    world.give_influence(world.ada, "Bravo")
    assert digests_after(minutes=2) == after_the_turn
    assert digests_after(days=1) == 2
    assert all(f"claimed {name}" in discord.received["webhook"][1]["content"] for name in ("Echo", "Delta", "Bravo"))
    assert discord.pictures[1].startswith(b"\x89PNG")


def test_a_digest_counts_every_result_that_it_leaves_out(db):
    results = [Event(kind=kind.key, params={"battle": "Vega"}) for kind in BATTLE_RESULTS]
    content = json.loads(digest_body(results, None)[0])["content"]
    assert "5 battles were fought. Won by attackers: 2.\nDraws: 1.\n" in content
    assert content.count("Vega") == 1 and "was called off" in content


def test_a_direct_message_waits_out_quiet_hours_and_has_its_button(discord, world, time):
    link("bob")
    change_choices(
        player=fresh(world.bob), choices=Choices({"plan": "discord"}, time_of_day(11), time_of_day(12, 0, 30))
    )
    plan(world)
    run_due_jobs()
    assert discord.received["direct"] == []
    time.advance(seconds=31)
    run_due_jobs()
    (sent,) = discord.received["direct"]
    assert discord.received["channel"] == [{"recipient_id": IDS["bob"]}]
    assert "scheduled an attack" in sent["content"] and sent["components"][0]["components"][0]["label"] == "Join: Bravo"


def test_an_email_that_is_stuck_holds_up_no_direct_message(discord, mail_server, world, time):
    link("bob")
    Player.objects.filter(pk=world.bob.pk).update(email="bob@example.org")
    change_choices(player=fresh(world.bob), choices=Choices({"plan": "discord", "mention": "email"}, None, None))
    mail_server.refusals += ["451 Try later"] * 2
    write_post(player=world.ada, text="@bob")
    run_due_jobs()
    time.advance(minutes=30)
    run_due_jobs()
    plan(world)
    run_due_jobs()
    assert (len(discord.received["direct"]), mail_server.inbox) == (1, [])
    time.advance(minutes=30)
    run_due_jobs()
    assert len(mail_server.inbox) == 1


def test_the_pause_between_emails_holds_up_no_direct_message(discord, mail_server, world):
    link("bob")
    Player.objects.filter(pk=world.bob.pk).update(email="bob@example.org")
    change_choices(player=fresh(world.bob), choices=Choices({"plan": "discord", "mention": "email"}, None, None))
    for happen in (lambda: write_post(player=world.ada, text="@bob"), lambda: plan(world)):
        happen()
        run_due_jobs()
    assert (len(discord.received["direct"]), len(mail_server.inbox)) == (1, 1)


@pytest.mark.parametrize(
    ("status", "body", "tried_again"), [(403, {"code": 50007}, False), (429, {"retry_after": 9}, True)]
)
def test_a_direct_message_is_tried_again_only_if_that_can_help(discord, world, time, status, body, tried_again):
    link("bob")
    change_choices(player=fresh(world.bob), choices=Choices({"plan": "discord"}, None, None))
    discord.failures.append((status, body))
    plan(world)
    run_due_jobs()
    time.advance(seconds=30)
    run_due_jobs()
    assert bool(discord.received["direct"]) == tried_again and not Notification.objects.filter(unmailed=True).exists()
