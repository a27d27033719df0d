"""The base of every socket: who is there, which groups they hear, and how much they may say."""

import asyncio
import json
import logging
import random
import time
from collections import Counter
from contextlib import suppress
from typing import Any

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from django.db import InterfaceError, OperationalError
from redis import RedisError

from core.web.socket_users import socket_address, socket_user

logger = logging.getLogger(__name__)

NOT_JSON = 1007
TOO_LARGE = 1009
TRY_LATER = 1013
SIGNED_OUT = 4401
NOT_ALLOWED = 4403
TOO_MANY = 4429

# This process's open sockets, for each player and for each address of visitors.
_open: Counter[int | str] = Counter()


class Socket(AsyncJsonWebsocketConsumer):
    """Subclasses define `groups_to_hear`, a handler for each type of push, and perhaps `greet` and `receive_json`.

    `self.user` is a player or a visitor. It is read again on a `recheck` push and every `recheck_seconds`; the socket
    then moves to the groups that are right for them, or closes if their session or token has ended.
    """

    recheck_seconds = 30.0
    messages_at_once = 30
    messages_per_second = 5
    most_for_a_player = 50
    most_for_an_address = 250  # A whole hall of spectators can be behind one.

    def __init__(self) -> None:
        super().__init__()
        self.user: Any = None
        self._holder: int | str | None = None
        self._hearing: set[str] = set()
        self._accepted = self._closing = False
        self._turn = asyncio.Lock()
        self._watch: asyncio.Task[None] | None = None
        self._allowance = float(self.messages_at_once)
        self._allowance_at = time.monotonic()

    def groups_to_hear(self) -> set[str] | None:
        """The groups for `self.user`, or None to turn them away. Runs in a thread, so it may query."""
        raise NotImplementedError

    async def greet(self) -> None:
        """Send what a client needs first. The groups are joined by now, so no push can fall between."""

    async def still_here(self) -> None:
        """Called after each recheck that left the socket open."""

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        except (RedisError, OperationalError, InterfaceError) as error:
            logger.warning("Closed a socket while a service is away: %s", type(error).__name__, exc_info=True)
            if not self._closing:
                if not self._accepted:  # A refused handshake would read as "forbidden".
                    await send({"type": "websocket.accept"})
                await send({"type": "websocket.close", "code": TRY_LATER})
        finally:
            self._give_up_place()
            if self._watch:
                self._watch.cancel()
            for group in self._hearing:
                with suppress(RedisError):
                    await self.channel_layer.group_discard(group, self.channel_name)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Unlike Channels' own, this does not visit the database thread for each push to each socket.
        handler = getattr(self, get_handler_name(message), None)
        if handler and (not self._closing or message["type"] == "websocket.disconnect"):
            async with self._turn:
                await handler(message)

    async def connect(self) -> None:
        if not await self._admit():
            return
        await self.accept()
        self._accepted = True
        most = self.most_for_a_player if self.user.is_authenticated else self.most_for_an_address
        if self._take_place() > most and settings.RATE_LIMITS_ON:
            await self.close(TOO_MANY, f"Keep up to {most} sockets open.")
            return
        await self.greet()
        self._watch = asyncio.create_task(self._recheck_regularly())

    async def close(self, code: int | None = None, reason: str | None = None) -> None:
        if not self._closing:
            self._closing = True
            await super().close(code, reason)

    async def recheck(self, message: dict[str, Any]) -> None:
        if await self._admit():
            await self.still_here()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None, **kwargs: Any) -> None:
        data = bytes_data or (text_data or "").encode()
        if len(data) > settings.MAX_SOCKET_MESSAGE_BYTES:
            await self.close(TOO_LARGE, f"A message may have up to {settings.MAX_SOCKET_MESSAGE_BYTES} bytes.")
        elif not self._spend_allowance():
            await self.close(TOO_MANY, f"Send up to {self.messages_per_second} messages a second.")
        elif (content := _json_object(data)) is None:
            await self.close(NOT_JSON, "A message must be a JSON object.")
        else:
            await self.receive_json(content)

    async def _admit(self) -> bool:
        groups = await database_sync_to_async(self._identify)()
        if groups is None:
            await self.close(SIGNED_OUT if self.user is None else NOT_ALLOWED)
            return False
        for group in groups - self._hearing:
            self._hearing.add(group)
            await self.channel_layer.group_add(group, self.channel_name)
        for group in self._hearing - groups:
            self._hearing.remove(group)
            await self.channel_layer.group_discard(group, self.channel_name)
        return True

    def _identify(self) -> set[str] | None:
        user = socket_user(dict(self.scope["headers"]))
        if user is None or (self.user is not None and user.pk != self.user.pk):
            self.user = None
            return None
        self.user = self.scope["user"] = user
        groups = self.groups_to_hear()
        if groups is not None and user.is_authenticated:
            return groups | {f"events.player.{user.pk}"}  # Rechecks arrive there.
        return groups

    async def _recheck_regularly(self) -> None:
        while not self._closing:
            # Spread out, since a restart makes every client connect in the same second.
            await asyncio.sleep(self.recheck_seconds * random.uniform(0.7, 1))
            try:
                await self.dispatch({"type": "recheck"})
            except Exception:
                logger.exception("Closed a socket that could not be rechecked")
                await self.close(TRY_LATER)

    def _take_place(self) -> int:
        """Returns how many sockets its holder has now."""
        self._holder = holder = self.user.pk or socket_address(self.scope)
        _open[holder] += 1
        return _open[holder]

    def _give_up_place(self) -> None:
        if self._holder is not None:
            _open[self._holder] -= 1
            if not _open[self._holder]:
                del _open[self._holder]

    def _spend_allowance(self) -> bool:
        now = time.monotonic()
        earned = (now - self._allowance_at) * self.messages_per_second
        self._allowance, self._allowance_at = min(self._allowance + earned, self.messages_at_once) - 1, now
        return self._allowance >= 0 or not settings.RATE_LIMITS_ON


def _json_object(data: bytes) -> dict[str, Any] | None:
    try:
        content = json.loads(data)
    except (ValueError, RecursionError):
        return None
    return content if isinstance(content, dict) else None
