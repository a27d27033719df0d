"""Tells open sockets that there is news. A push is a hint: losing one loses nothing, so it never fails its caller."""

import asyncio
import atexit
import functools
import logging
import os
import queue
import threading
import time
from typing import Any

from channels.layers import BaseChannelLayer, InMemoryChannelLayer, get_channel_layer

logger = logging.getLogger(__name__)

SEND_SECONDS = 2
BACKLOG = 1000


def push(group: str, message: dict[str, Any]) -> None:
    """Send `message`, whose `type` names the consumer's handler, to a group. Safe from any thread; never waits."""
    layer = get_channel_layer()
    if isinstance(layer, LocalChannelLayer):
        layer.hand_over(group, message)
    else:
        _redis_sender(os.getpid()).hand_over(layer, group, message)


class LocalChannelLayer(InMemoryChannelLayer):
    """The embedded site's layer. It is not thread-safe, so other threads hand their sends to the sockets' loop."""

    _loop: asyncio.AbstractEventLoop | None = None
    _cleaned_at = 0.0

    async def group_add(self, group: str, channel: str) -> None:
        self._loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    def hand_over(self, group: str, message: dict[str, Any]) -> None:
        if self._loop is None or group not in self.groups:
            return
        sending = self.group_send(group, message)
        try:
            asyncio.run_coroutine_threadsafe(sending, self._loop)
        except RuntimeError:  # The loop has closed, and its sockets with it.
            sending.close()

    def _clean_expired(self) -> None:
        # Channels walks every socket on each receive, which makes one push to n sockets cost n squared.
        if time.monotonic() - self._cleaned_at > 1:
            self._cleaned_at = time.monotonic()
            super()._clean_expired()


class _RedisSender:
    """A thread that sends pushes to Redis in order, over one connection, and drops them while Redis is away."""

    def __init__(self) -> None:
        self._waiting: queue.Queue[tuple[BaseChannelLayer, str, dict[str, Any]]] = queue.Queue(BACKLOG)
        threading.Thread(target=self._deliver, name="push", daemon=True).start()
        atexit.register(self._finish)

    def hand_over(self, layer: BaseChannelLayer, group: str, message: dict[str, Any]) -> None:
        try:
            self._waiting.put_nowait((layer, group, message))
        except queue.Full:
            logger.debug("Dropped a push to %s", group)

    def _deliver(self) -> None:
        loop = asyncio.new_event_loop()
        failing = False
        while True:
            layer, group, message = self._waiting.get()
            try:
                loop.run_until_complete(asyncio.wait_for(layer.group_send(group, message), SEND_SECONDS))
                failing = False
            except Exception as error:
                if not failing:
                    logger.warning("Pushes are being dropped: %r", error)
                failing = True
            finally:
                self._waiting.task_done()

    def _finish(self) -> None:
        """Let a short command's pushes leave before the process does."""
        deadline = time.monotonic() + SEND_SECONDS
        while self._waiting.unfinished_tasks and time.monotonic() < deadline:
            time.sleep(0.01)


@functools.cache
def _redis_sender(process_id: int) -> _RedisSender:
    """One for each process, since a forked worker does not inherit its parent's threads."""
    return _RedisSender()
