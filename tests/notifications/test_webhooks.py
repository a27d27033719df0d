import hashlib
import hmac
import json

import pytest
from django.contrib.admin.models import LogEntry

from accounts.export import export_account
from campaign.services.attacks import schedule_attack
from clans.services.roles import appoint_officer
from core.actions.jobs import run_due_jobs
from core.actions.refusals import Refusal
from core.models import Job
from notifications import pacing
from notifications.models import Delivery, Webhook
from notifications.webhooks import transport
from notifications.webhooks.delivery import webhook_timer
from notifications.webhooks.services import set_webhook
from planetwars.sweep.tasks import tidy_up
from seasons.membership.services import kick_member
from tests.notifications.conftest import Reply
from tests.notifications.support import inbox, research_done, wait
from tests.organiser.support import Desk, copied, superuser
from tests.support.world import api_client, fresh, page_client, under_gate


def hook(receiver, player, path="/red", format="discord"):
    url = receiver.origin + path
    return set_webhook(player=player, clan_id=player.clan_id, url=url, format=format, language="en")


@pytest.fixture
def red(world, receiver):
    return hook(receiver, world.ada)


def test_each_webhook_gets_only_its_own_news(world, receiver, red):
    hook(receiver, world.cy, "/blue")
    hook(receiver, superuser(), "/public")
    schedule_attack(player=world.ada, planet=world.planet("Echo"), ships=1, at=world.season.upcoming_turns(5)[-1])
    world.give_influence(world.cy, "Alpha")
    assert receiver.requests == []  # Nothing is sent under the gate.
    run_due_jobs()
    assert receiver.text("/red").startswith("ada scheduled an attack on Echo.") and "Alpha" not in receiver.text("/red")
    for path in ("/blue", "/public"):
        assert receiver.text(path).startswith("Blue claimed Alpha.") and "Echo" not in receiver.text(path)
    assert not Delivery.objects.exists()


def test_nothing_is_sent_for_a_change_that_rolled_back(world, receiver, red):
    def refused(season):
        research_done(world.red)
        raise Refusal("no", "No.")

    with pytest.raises(Refusal):
        under_gate(refused)
    run_due_jobs()
    assert receiver.requests == []


def test_names_stay_text_on_discord(world, receiver, red):
    research_done(world.red, "@everyone **x** <@1>\n# [a](https://example.org)")
    run_due_jobs()
    [message] = (request.json for request in receiver.accepted)
    assert message["allowed_mentions"] == {"parse": []}
    escaped = "\\@\u200beveryone \\*\\*x\\*\\* \\<\\@\u200b1\\> \\# \\[a\\]\\(https\\:\\/\\/example\\.org\\)"
    assert message["content"].startswith(f"Red finished researching {escaped}.")


def test_much_news_is_split_within_the_size_limit_and_kept_in_order(world, time, receiver, red):
    for number in range(30):
        research_done(world.red, f"P{number:02}" + "\N{ROCKET}" * 40)
    research_done(world.red, "x" * 3000)
    for _ in range(6):
        wait(time, seconds=2)
    lines = receiver.text("/red").splitlines()
    assert [line.split()[3][:3] for line in lines] == [*(f"P{number:02}" for number in range(30)), "xxx"]
    assert 2 < len(receiver.accepted) == len(receiver.requests)


def test_json_is_signed(world, receiver):
    webhook = hook(receiver, world.ada, format="json")
    research_done(world.red)
    run_due_jobs()
    [request] = receiver.accepted
    signed = request.headers["X-PlanetWars-Timestamp"].encode() + b"." + request.body
    digest = hmac.new(webhook.secret.encode(), signed, hashlib.sha256).hexdigest()
    assert request.headers["X-PlanetWars-Signature"] == f"sha256={digest}"
    [event] = request.json["events"]
    assert (event["kind"], event["text"]) == ("research_finished", "Red finished researching Lasers.")


@pytest.mark.parametrize(
    "reply",
    [
        Reply(429, body=json.dumps({"retry_after": 39.5, "global": False}).encode()),
        Reply(429, {"Retry-After": 40}, b"[" * 100_000),
        Reply(429, {"Retry-After": "Mon, 07 Jan 2030 12:00:40 GMT"}, b'{"retry_after": NaN}'),
        Reply(204, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 39.5}),
    ],
)
def test_a_rate_limit_is_waited_out_even_when_more_news_comes(world, time, receiver, red, reply):
    receiver.replies.append(reply)
    research_done(world.red)
    run_due_jobs()
    research_done(world.red)
    wait(time, seconds=39)
    assert len(receiver.requests) == 1
    wait(time, seconds=1)
    assert receiver.text("/red").count("Lasers") == 2


def test_failures_are_retried_with_growing_pauses(world, time, receiver, red):
    receiver.replies += [Reply(500), Reply(502)]
    research_done(world.red)
    tries = []
    for seconds in (0, 14, 1, 29, 1, 600):
        wait(time, seconds=seconds)
        tries.append(len(receiver.requests))
    assert tries == [1, 1, 2, 2, 3, 3]
    assert (fresh(red).failures, fresh(red).problem, len(receiver.accepted)) == (0, "", 1)


def test_a_receiver_that_never_recovers_is_given_up(world, time, receiver, red):
    receiver.replies += [Reply(503)] * 20
    research_done(world.red)
    for _ in range(15):
        wait(time, hours=1)
    assert len(receiver.requests) == pacing.MOST_FAILURES and not fresh(red).active


def test_a_rejected_message_holds_up_no_other(world, time, receiver, red):
    receiver.replies.append(Reply(400))
    research_done(world.red, "First")
    run_due_jobs()
    research_done(world.red, "Second")
    wait(time, seconds=15)
    assert "Second" in receiver.text("/red") and "First" not in receiver.text("/red")


@pytest.mark.parametrize(
    ("reply", "problem"),
    [
        (Reply(404, body=b'{"message": "Unknown Webhook", "code": 10015}'), "gone"),
        (Reply(307, {"Location": "/elsewhere"}), "redirect"),
    ],
)
def test_a_deleted_or_moved_webhook_is_switched_off_and_officers_are_told(world, time, receiver, red, reply, problem):
    receiver.replies.append(reply)
    for _ in range(2):
        research_done(world.red)
        wait(time, minutes=5)
    assert [request.path for request in receiver.requests] == ["/red"]
    assert (fresh(red).active, fresh(red).problem, Delivery.objects.count()) == (False, problem, 0)
    assert inbox(world.ada).count("clan_webhook_off") == 1 and "clan_webhook_off" not in inbox(world.bob)
    assert api_client(world.ada).post(f"/api/v1/clans/{world.red.pk}/webhook/test/").json()["code"] == "webhook_off"


def test_a_receiver_that_drips_its_answer_is_cut_off(world, receiver, red, monkeypatch):
    monkeypatch.setattr(transport, "TIMEOUT_SECONDS", 0.3)
    receiver.replies.append(Reply(drips=True))
    research_done(world.red)
    run_due_jobs()
    assert (fresh(red).problem, Delivery.objects.count()) == ("unreachable", 1)


def test_proxy_variables_are_ignored(world, receiver, red, monkeypatch):
    """Through a proxy, the request line would hold the whole address."""
    monkeypatch.setenv("http_proxy", receiver.origin)
    monkeypatch.setenv("no_proxy", "")
    research_done(world.red)
    run_due_jobs()
    assert [request.path for request in receiver.requests] == ["/red"]


def test_the_host_is_checked_again_on_sending(world, receiver, red, settings):
    research_done(world.red)
    settings.WEBHOOK_HOSTS = []
    run_due_jobs()
    assert (receiver.requests, fresh(red).problem) == ([], "not_allowed")


def test_a_webhook_goes_with_the_officer_who_set_it(world, receiver):
    webhook = hook(receiver, appoint_officer(player=world.ada, member=world.bob))
    kick_member(player=world.ada, member=world.bob)
    research_done(world.red)
    run_due_jobs()
    assert (receiver.requests, fresh(webhook).problem) == ([], "keeper_left")


def test_a_second_worker_sends_nothing_twice(world, receiver, red, monkeypatch):
    post = transport.post
    monkeypatch.setattr(transport, "post", lambda *message: webhook_timer.handler(red.pk) or post(*message))
    research_done(world.red)
    assert Job.objects.filter(kind="webhook").exists() and webhook_timer.queue == "background"
    run_due_jobs()
    assert len(receiver.requests) == 1


def test_stale_deliveries_are_pruned(world, time, red):
    research_done(world.red)
    time.advance(days=3)
    tidy_up()
    assert not Delivery.objects.exists()


def test_only_officers_manage_it_and_nobody_reads_the_address(world, receiver):
    route, details = f"/api/v1/clans/{world.red.pk}/webhook/", {"url": f"{receiver.origin}/hush-hush"}
    ada = api_client(world.ada)
    assert ada.get(route).status_code == 404
    saved = ada.put(route, details)
    for client, status in ((api_client(), 401), (api_client(world.bob), 403), (api_client(world.cy), 403)):
        answers = client.get(route), client.put(route, details), client.post(f"{route}test/"), client.delete(route)
        assert {answer.status_code for answer in answers} == {status}
    appoint_officer(player=world.ada, member=world.bob)
    page = page_client(world.bob).get(f"/clans/{world.red.pk}/settings/").text
    assert "Send a test" in page and "clan-form" not in page
    assert "hush-hush" not in page + saved.text + str(export_account(fresh(world.ada)))
    assert ada.delete(route).status_code == 204 and not Webhook.objects.exists()


def test_the_forms_set_test_and_refuse(world, receiver, settings):
    ada, page = page_client(world.ada), f"/clans/{world.red.pk}/settings/"
    route = f"/clans/{world.red.pk}/webhook/"
    form = {"url": f"{receiver.origin}/red", "format": "discord", "language": "en", "action_page": page}
    ada.post(f"{route}save/", form)
    ada.post(f"{route}test/")
    run_due_jobs()
    assert receiver.text("/red").startswith("ada is testing this webhook.") and Webhook.objects.get().delivered_at
    settings.WEBHOOK_HOSTS = ["example.org"]
    refused = ada.post(f"{route}save/", form | {"url": f"{receiver.origin}/other"})
    assert refused.status_code == 409 and "only to: example.org" in refused.text
    assert Webhook.objects.get().url.endswith("/red")


def test_the_organiser_sets_the_public_one_and_cannot_read_a_clans(world, time, receiver, red):
    desk = Desk(superuser())
    answer = desk.do("set_public_webhook", url=f"{receiver.origin}/hush-hush", format="json", language="en")
    public = Webhook.objects.get(clan=None)
    desk.do("send_webhook_test", public)
    run_due_jobs()
    assert [(request.path, request.json["events"][0]["kind"]) for request in receiver.accepted] == [
        ("/hush-hush", "webhook_test")
    ]
    shown = desk.read(answer.url) + desk.read("/admin/notifications/webhook/") + str(list(LogEntry.objects.values()))
    assert "hush-hush" not in shown and public.secret not in shown
    assert copied(desk.post("show_webhook_secret", public).text) == public.secret
    assert red.secret not in desk.post("show_webhook_secret", red).text
    receiver.replies.append(Reply(404))
    desk.do("send_webhook_test", public)
    wait(time, seconds=2)
    assert "The public webhook is switched off" in desk.read("/admin/")
    desk.do("remove_webhook", public)
    assert list(Webhook.objects.all()) == [red]
