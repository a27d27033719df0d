"""Pages are made a few at a time, first come first served.

Threads share one interpreter, so more of them at once finish no sooner. They only lose time to switching, and slow down
whoever holds the gate.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakKeyDictionary

PAGES_AT_ONCE = 2
# A page that takes longer, such as one that waits for a stalled database, lets the next begin.
PATIENCE_SECONDS = 0.5


class PageQueue:
    def __init__(self) -> None:
        self._places = asyncio.Semaphore(PAGES_AT_ONCE)

    @property
    def full(self) -> bool:
        return self._places.locked()

    @asynccontextmanager
    async def place(self) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()
        await self._places.acquire()
        # Cancelling twice does nothing, so the place is given back once.
        held: asyncio.Future[None] = loop.create_future()
        held.add_done_callback(lambda _: self._places.release())
        impatience = loop.call_later(PATIENCE_SECONDS, held.cancel)
        try:
            yield
        finally:
            impatience.cancel()
            held.cancel()


_queues: WeakKeyDictionary[asyncio.AbstractEventLoop, PageQueue] = WeakKeyDictionary()


def page_queue() -> PageQueue:
    return _queues.setdefault(asyncio.get_running_loop(), PageQueue())
