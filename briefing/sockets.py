"""`/ws/events/`: says that there is news, and the client fetches it."""

from typing import Any

from channels.db import database_sync_to_async

from clans.services.presence import mark_seen
from core.events import latest_event_id
from core.web.sockets import Socket


class NewsSocket(Socket):
    _told = -1

    def groups_to_hear(self) -> set[str]:
        clan_id = getattr(self.user, "clan_id", None)
        return {"events.public", f"events.clan.{clan_id}"} if clan_id else {"events.public"}

    async def greet(self) -> None:
        await self.still_here()

    async def still_here(self) -> None:
        """Also makes up for a push that was lost."""
        await self.news({"latest": await database_sync_to_async(self._look_in)()})

    async def news(self, message: dict[str, Any]) -> None:
        if message["latest"] > self._told:
            self._told = message["latest"]
            await self.send_json({"latest": self._told})

    def _look_in(self) -> int:
        if self.user.is_authenticated:
            mark_seen(self.user.pk)
        return latest_event_id(self.user)
