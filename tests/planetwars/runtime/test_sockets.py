"""`/ws/events/`, and through it the base of every socket."""

import asyncio

import pytest
from channels.db import database_sync_to_async as in_thread
from channels.layers import get_channel_layer
from django.contrib.sessions.models import Session
from knox.models import AuthToken

from briefing.sockets import NewsSocket
from clans.models import Player
from clans.services.presence import is_present
from core.events.push import push
from core.models import Event
from core.web import sockets
from tests.support.sockets import PATIENCE_SECONDS, open_socket
from tests.support.world import make_clan, make_player

EVENTS = "/ws/events/"

pytestmark = [pytest.mark.standalone, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def ada():
    return make_player("ada", make_clan("Red"))


@pytest.fixture
def token(ada):
    return AuthToken.objects.create(ada)[1]


async def announce(group, latest):
    await asyncio.to_thread(push, group, {"type": "news", "latest": latest})


async def heard(socket):
    return (await socket.receive_json_from(PATIENCE_SECONDS))["latest"]


async def close_code(socket):
    while (message := await socket.receive_output(PATIENCE_SECONDS))["type"] != "websocket.close":
        pass
    return message["code"]


async def test_a_visitor_hears_only_of_public_news(ada):
    public = await Event.objects.acreate(kind="probe")
    await Event.objects.acreate(kind="probe", audience="clan", audience_id=ada.clan_id)
    async with open_socket(EVENTS) as socket:
        assert await heard(socket) == public.pk
        await announce(f"events.clan.{ada.clan_id}", public.pk + 1)
        await announce(f"events.player.{ada.pk}", public.pk + 2)
        await announce("events.public", public.pk + 3)
        assert await heard(socket) == public.pk + 3
    assert "events.public" not in get_channel_layer().groups


@pytest.mark.parametrize("by_token", [False, True])
async def test_a_player_hears_of_their_own_news_and_counts_as_present(ada, token, by_token):
    credentials = {"authorization": f"Bearer {token}"} if by_token else {"player": ada}
    async with open_socket(EVENTS, **credentials) as socket:
        assert await heard(socket) == 0
        for latest, group in enumerate(["public", f"clan.{ada.clan_id}", f"player.{ada.pk}"], 1):
            await announce(f"events.{group}", latest)
            assert await heard(socket) == latest
    await ada.arefresh_from_db()
    assert is_present(ada)


async def test_a_kicked_player_stops_hearing_the_clan(ada):
    async with open_socket(EVENTS, ada) as socket:
        await heard(socket)
        await Player.objects.aupdate(clan=None, role="", joined_clan_at=None)
        kick = await Event.objects.acreate(kind="probe")
        push(f"events.player.{ada.pk}", {"type": "recheck"})
        assert await heard(socket) == kick.pk
        await announce(f"events.clan.{ada.clan_id}", kick.pk + 1)
        await announce("events.public", kick.pk + 2)
        assert await heard(socket) == kick.pk + 2


@pytest.mark.parametrize(
    "end",
    [
        lambda: Session.objects.all().delete(),
        lambda: Player.objects.update(is_active=False),
        lambda: Player.objects.update(password="another"),
    ],
    ids=["logout", "ban", "new password"],
)
async def test_a_socket_closes_when_its_session_ends(ada, end):
    async with open_socket(EVENTS, ada) as socket:
        await heard(socket)
        await in_thread(end)()
        push(f"events.player.{ada.pk}", {"type": "recheck"})
        assert await close_code(socket) == sockets.SIGNED_OUT


async def test_a_revoked_token_is_noticed_even_if_the_push_is_lost(token, monkeypatch):
    monkeypatch.setattr(NewsSocket, "recheck_seconds", 0.05)
    async with open_socket(EVENTS, authorization=f"Bearer {token}") as socket:
        await heard(socket)
        await AuthToken.objects.all().adelete()
        assert await close_code(socket) == sockets.SIGNED_OUT


async def test_who_gets_through_the_door():
    cases = [
        (EVENTS, {"host": "localhost:8000"}, True),
        (EVENTS, {"host": "localhost:8000", "origin": "http://localhost:8000"}, True),
        (EVENTS, {"host": "localhost:8000", "origin": "http://localhost:9000"}, False),
        (EVENTS, {"host": "localhost:8000", "origin": "null"}, False),
        (EVENTS, {"host": "elsewhere.example", "origin": "http://elsewhere.example"}, False),
        (EVENTS, {"authorization": "Bearer wrong"}, False),
        (EVENTS, {"authorization": "Bearer schlüssel"}, False),
        ("/ws/nothing/", {}, False),
    ]
    for path, headers, admitted in cases:
        async with open_socket(path, **headers) as socket:
            assert socket.accepted == admitted, (path, headers)


async def test_a_client_that_says_too_much_is_closed(settings):
    cases = [
        (["x" * (settings.MAX_SOCKET_MESSAGE_BYTES + 1)], sockets.TOO_LARGE),
        (["hello"], sockets.NOT_JSON),
        (["[" * 9000], sockets.NOT_JSON),
        (["[]"], sockets.NOT_JSON),
        (["{}"] * 200, sockets.TOO_MANY),
    ]
    for messages, code in cases:
        async with open_socket(EVENTS) as socket:
            for message in messages:
                await socket.send_to(text_data=message)
            assert await close_code(socket) == code


async def test_a_player_and_an_address_have_only_so_many_sockets(ada, settings, monkeypatch):
    async def is_greeted(player=None, address="192.0.2.1"):
        async with open_socket(EVENTS, player, **{"x-forwarded-for": address}) as socket:
            first = await socket.receive_output(PATIENCE_SECONDS)
        assert "text" in first or (first["code"], first["reason"]) == (sockets.TOO_MANY, "Keep up to 1 sockets open.")
        return "text" in first

    settings.NUM_PROXIES = 1
    monkeypatch.setattr(NewsSocket, "most_for_a_player", 1)
    monkeypatch.setattr(NewsSocket, "most_for_an_address", 1)
    async with open_socket(EVENTS, **{"x-forwarded-for": "192.0.2.1"}):
        assert [await is_greeted(), await is_greeted(address="192.0.2.2"), await is_greeted(ada)] == [False, True, True]
        async with open_socket(EVENTS, ada):
            assert not await is_greeted(ada, address="192.0.2.3")
            settings.RATE_LIMITS_ON = False
            assert await is_greeted(ada)
            settings.RATE_LIMITS_ON = True
    assert await is_greeted() and await is_greeted(ada)


async def test_load_tests_can_lift_the_rate_limit(settings):
    settings.RATE_LIMITS_ON = False
    async with open_socket(EVENTS) as socket:
        for message in ["{}"] * 200 + ["the last"]:
            await socket.send_to(text_data=message)
        assert await close_code(socket) == sockets.NOT_JSON
