"""One loop in each web process, which looks for news and hands it to all of the process's tabs."""

import asyncio
import json
import logging
import time
from contextlib import suppress
from weakref import WeakKeyDictionary

from channels.db import database_sync_to_async

from briefing.live.tabs import Frame, Stale, Tab
from briefing.live.updates import Updater
from clans.services.presence import mark_seen
from core.web.page_queue import page_queue

logger = logging.getLogger(__name__)

# Events of one round are sent together. A round that takes long is followed by a longer rest, to leave time for pages.
REST_SECONDS = 0.4
SECONDS_OF_REST_A_SECOND = 4
LONGEST_REST_SECONDS = 1.0
# Fetching a page costs a hundred times as much as a push, so tabs take turns.
# Beyond the first few, they get only the time in which the process has nothing else to do.
REFRESHES_A_SECOND = 1
REFRESHES_AN_IDLE_SECOND = 12
REFRESHES_AT_ONCE = 16
LEAST_SECONDS_BETWEEN_REFRESHES = 1.5
SENDS_AT_ONCE = 25
PRESENCE_SECONDS = 30


class Hub:
    """It asks the database rather than waiting for pushes, so it misses nothing, whichever process wrote the news."""

    def __init__(self) -> None:
        self._tabs: set[Tab] = set()
        self._updater = Updater()
        self._loop: asyncio.Task[None] | None = None
        self._sends: set[asyncio.Task[None]] = set()
        self._allowance = float(REFRESHES_AT_ONCE)
        self._allowance_at = self._present_at = time.monotonic()
        self._worked = time.process_time()

    def add(self, tab: Tab) -> None:
        self._tabs.add(tab)
        self._loop = self._loop or asyncio.create_task(self._run())

    def remove(self, tab: Tab) -> None:
        self._tabs.discard(tab)
        if self._loop and not self._tabs:
            self._loop.cancel()
            self._loop, self._updater = None, Updater()

    async def _run(self) -> None:
        while True:
            began = time.monotonic()
            try:
                await self._round()
            except Exception:
                logger.exception("Could not update the open pages")
            rest = (time.monotonic() - began) * SECONDS_OF_REST_A_SECOND
            await asyncio.sleep(min(max(rest, REST_SECONDS), LONGEST_REST_SECONDS))

    async def _round(self) -> None:
        # A tab that is hidden, or has not taken its last frame, falls behind and catches up in one step.
        ready = [tab for tab in self._tabs if not (tab.hidden or tab.sending)]
        frames = await database_sync_to_async(self._updater.frames)(ready) if ready else {}
        for tab in self._whose_turn_to_refresh(ready):
            frames.setdefault(tab, []).append(json.dumps({"refresh": tab.stale.name.lower()}))
            tab.stale, tab.personal, tab.refreshed_at = Stale.NOTHING, False, time.monotonic()
        for number, (tab, its_frames) in enumerate(frames.items(), 1):
            tab.sending = True
            self._sends.add(task := asyncio.create_task(_send(tab, its_frames)))
            task.add_done_callback(self._sends.discard)
            if number % SENDS_AT_ONCE == 0:
                await asyncio.sleep(0)  # Requests get in between, and the sending counts towards the rest.
        if time.monotonic() - self._present_at > PRESENCE_SECONDS:
            self._present_at = time.monotonic()
            await database_sync_to_async(mark_seen)(*{tab.player_id for tab in self._tabs if tab.player_id})

    def _whose_turn_to_refresh(self, tabs: list[Tab]) -> list[Tab]:
        now, worked = time.monotonic(), time.process_time()
        passed, idle = now - self._allowance_at, max(0, now - self._allowance_at - (worked - self._worked))
        # A process that other programs keep from the cores also looks idle, but its pages queue up.
        earned = 0 if page_queue().full else passed * REFRESHES_A_SECOND + idle * REFRESHES_AN_IDLE_SECOND
        self._allowance, self._allowance_at, self._worked = (
            min(self._allowance + earned, REFRESHES_AT_ONCE),
            now,
            worked,
        )
        waiting = [tab for tab in tabs if tab.stale and now - tab.refreshed_at >= LEAST_SECONDS_BETWEEN_REFRESHES]
        chosen = sorted(waiting, key=lambda tab: (not tab.personal, tab.refreshed_at))[: int(self._allowance)]
        self._allowance -= len(chosen)
        return chosen


async def _send(tab: Tab, frames: list[Frame]) -> None:
    with suppress(OSError, RuntimeError):  # The socket has closed meanwhile.
        for frame in frames:
            await tab.send(frame)
    tab.sending = False


_hubs: WeakKeyDictionary[asyncio.AbstractEventLoop, Hub] = WeakKeyDictionary()


def current_hub() -> Hub:
    loop = asyncio.get_running_loop()
    if loop not in _hubs:
        _hubs[loop] = Hub()
    return _hubs[loop]
