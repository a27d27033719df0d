"""Threads between players and between clans' officers, with blocking and reports."""

import pytest

from accounts.export import export_account
from accounts.services.closing import delete_account
from briefing.todo import todo_list
from clans.mentions.calling import MOST_MENTIONS_AN_HOUR
from clans.messaging.services import LONGEST_MESSAGE, block_sender, report_message, send_message, unblock_sender
from clans.messaging.threads import threads_of
from clans.messaging.views import MessageForm
from clans.models import Message, MessageReport
from clans.services.roles import appoint_officer
from core.actions.refusals import Refusal
from core.admin import page_of
from core.events import event_text, visible_events
from notifications.inbox import event_path, notifications_of
from seasons.membership.services import kick_member
from tests.organiser.support import Desk, superuser
from tests.support.world import api_client, fresh, page_client

SECRET = "Meet <script>at dawn"


def texts(reader, **thread):
    return [message["text"] for message in api_client(reader).get("/api/v1/messages/", thread).json()["results"]]


def notices(player):
    return [event_path(each.event) for each in notifications_of(fresh(player)).filter(topic="message")]


def test_two_players_write_to_each_other_and_nobody_else_reads_it(world):
    assert api_client(world.bob).post("/api/v1/messages/", {"player": world.di.pk, "text": SECRET}).status_code == 201
    page_client(world.di).post(f"/messages/players/{world.bob.pk}/write/", {"text": "Agreed"})
    assert texts(world.bob) == texts(world.di, player=world.bob.pk) == ["Agreed", SECRET]
    assert texts(world.ada) == texts(world.cy, player=world.bob.pk) == []
    assert notices(world.di) == [f"/messages/players/{world.bob.pk}/"]
    page = page_client(world.di).get(notices(world.di)[0]).text
    assert "&lt;script&gt;at dawn" in page and "<script>at" not in page
    assert [(thread.party, thread.waiting) for thread in threads_of(world.bob)] == [(world.di, True)]
    assert not any("dawn" in event_text(event) for event in visible_events(world.di, newsworthy=False))


def test_a_clans_thread_is_for_whoever_is_an_officer_now(world):
    send_message(player=world.ada, to=world.blue, text=SECRET)
    assert (texts(world.cy, clan=world.red.pk), texts(world.di), texts(world.bob)) == ([SECRET], [], [])
    assert (notices(world.cy), notices(world.di)) == ([f"/messages/clans/{world.red.pk}/"], [])
    assert page_client(world.di).get(f"/messages/clans/{world.red.pk}/").status_code == 403
    with pytest.raises(Refusal, match="officers"):
        send_message(player=world.bob, to=world.blue, text="Me too")

    appoint_officer(player=world.cy, member=world.di)
    send_message(player=fresh(world.di), to=world.red, text="No")
    assert texts(world.di) == ["No", SECRET]
    kick_member(player=world.cy, member=world.di)
    assert texts(world.di) == []


def test_a_stream_of_messages_notifies_once(world, time):
    for _ in range(5):
        send_message(player=world.bob, to=world.di, text="Hello?")
    assert len(notices(world.di)) == 1
    time.advance(minutes=31)
    send_message(player=world.bob, to=world.di, text="Hello?")
    assert len(notices(world.di)) == 2


def test_a_blocked_sender_reaches_the_player_by_neither_thread(world):
    send_message(player=world.ada, to=world.cy, text="Before")
    block_sender(player=world.cy, sender=world.ada)
    with pytest.raises(Refusal, match="does not receive"):
        send_message(player=world.ada, to=world.cy, text="Let me in")
    send_message(player=world.ada, to=world.blue, text="Round the back")
    assert (texts(world.cy), len(notices(world.cy))) == ([], 1)
    assert not any("block" in name for name in export_account(world.ada)["related"])
    unblock_sender(player=world.cy, sender=world.ada)
    assert texts(world.cy) == ["Round the back", "Before"]


def test_staff_read_a_message_only_once_it_is_reported_and_can_remove_it(world):
    message, desk = send_message(player=world.bob, to=world.di, text=SECRET), Desk(superuser())
    assert "dawn" not in desk.read(page_of(message))
    for outsider in (world.bob, world.cy):
        with pytest.raises(Refusal):
            report_message(player=outsider, message=message)
    report = report_message(player=world.di, message=message, reason="Rude")
    assert "1 message was reported." in desk.read("/admin/")
    assert "&lt;script&gt;at dawn" in desk.read(page_of(report))
    desk.do("remove_message", report)
    assert not Message.objects.exists() and not MessageReport.objects.exists()


def test_a_deleted_account_takes_its_messages_along_and_gets_no_more(world):
    send_message(player=world.bob, to=world.di, text="One")
    send_message(player=world.di, to=world.bob, text="Two")
    delete_account(player=world.bob)
    assert not Message.objects.exists()
    with pytest.raises(Refusal, match="does not receive"):
        send_message(player=world.di, to=fresh(world.bob), text="Three")


@pytest.mark.parametrize(
    ("body", "status"),
    [({}, 400), ({"player": 1, "clan": 1}, 400), ({"player": 10**9}, 404), ({"player": 1, "text": "x" * 2001}, 400)],
)
def test_a_senseless_message_is_refused(world, body, status):
    assert api_client(world.ada).post("/api/v1/messages/", {"text": "Hello"} | body).status_code == status
    assert not Message.objects.exists()


def test_a_mention_gets_through_a_stream_but_cannot_flood(world):
    for _ in range(9):
        send_message(player=world.ada, to=world.blue, text="@cy, @di: #Bravo?")
    assert notifications_of(world.cy).filter(topic="mention").count() == MOST_MENTIONS_AN_HOUR
    assert not notifications_of(world.di).exists()
    assert f'href="/planets/{world.planet("Bravo").pk}/"' in page_client(world.cy).get(notices(world.cy)[0]).text
    assert [item.url for item in todo_list(world.season, world.cy) if item.kind == "message"] == notices(world.cy)


@pytest.mark.parametrize("more", [0, 1])
def test_a_line_end_counts_once_as_it_does_in_the_browser(more):
    form = MessageForm({"text": "x\r\n" * (LONGEST_MESSAGE // 2 - 1) + "x" * (2 + more)})
    assert form.is_valid() == (not more)
