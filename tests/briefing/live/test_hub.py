"""The loop that serves a process's tabs, and their socket."""

import asyncio
import json
from contextlib import AsyncExitStack

import pytest

from briefing.live import hub
from briefing.live.tabs import Stale, Tab
from core.web.page_queue import PAGES_AT_ONCE, page_queue
from core.web.sockets import NOT_JSON
from tests.support.sockets import PATIENCE_SECONDS, open_socket

pytestmark = pytest.mark.standalone
WATCHING = {"topics": ["hud"], "hidden": False, "language": "de", "state": "another", "since": 0}


async def test_a_socket_is_served_in_its_pages_language(transactional_db, world):
    async with open_socket("/ws/tab/", world.ada) as socket:
        await socket.send_json_to(WATCHING)
        assert "1.000" in (await socket.receive_json_from(PATIENCE_SECONDS))["regions"]["hud"]
        assert await socket.receive_json_from(PATIENCE_SECONDS) == {"refresh": "everything"}


@pytest.mark.parametrize("junk", [{"topics": "hud"}, {"topics": list(map(str, range(51)))}, {"since": 10**30}])
async def test_a_socket_that_talks_nonsense_is_closed(transactional_db, junk):
    async with open_socket("/ws/tab/") as socket:
        await socket.send_json_to(WATCHING | junk)
        assert (await socket.receive_output(PATIENCE_SECONDS))["code"] == NOT_JSON


async def test_tabs_take_turns_to_fetch_and_a_stuck_one_holds_nobody_up(transactional_db, monkeypatch):
    monkeypatch.setattr(hub, "REFRESHES_AT_ONCE", 3)
    told, everybody_knows = [], asyncio.Event()

    def tab(number):
        async def send(frame):
            told.append((number, json.loads(frame)))
            if len(told) == 8:
                everybody_knows.set()
            if number == 7:
                await asyncio.Event().wait()

        return Tab(send, None, "en", "", 0, stale=Stale.REGIONS, personal=number >= 5)

    serving, tabs = hub.Hub(), [tab(number) for number in range(8)]
    for each in tabs:
        serving.add(each)
    await asyncio.wait_for(everybody_knows.wait(), PATIENCE_SECONDS)
    for each in tabs:
        serving.remove(each)
    assert {number for number, _ in told[:3]} == {5, 6, 7}
    assert sorted(told) == [(number, {"refresh": "regions"}) for number in range(8)]


async def test_no_tab_earns_a_fetch_while_pages_are_queueing(monkeypatch):
    monkeypatch.setattr(hub, "REFRESHES_AT_ONCE", 1)
    monkeypatch.setattr(hub, "REFRESHES_A_SECOND", 10**12)
    serving, tabs = hub.Hub(), [Tab(None, None, "en", "", 0, stale=Stale.REGIONS)]
    assert serving._whose_turn_to_refresh(tabs) == tabs
    async with AsyncExitStack() as pages:
        for _ in range(PAGES_AT_ONCE):
            await pages.enter_async_context(page_queue().place())
        assert serving._whose_turn_to_refresh(tabs) == []
    await asyncio.sleep(0)
    assert serving._whose_turn_to_refresh(tabs) == tabs
