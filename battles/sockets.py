"""`/ws/battles/ID/`: each move with what happened in it, and the chat. Orders and messages are sent over HTTP."""

from typing import Any

from channels.db import database_sync_to_async

from battles.models import Battle
from battles.selectors.battles import shown_battles
from battles.selectors.live import live_view
from battles.services.progress import watchers
from clans.services.presence import mark_seen
from core.web.sockets import Socket


class BattleSocket(Socket):
    _told = -1

    @property
    def battle_id(self) -> int:
        return self.scope["url_route"]["kwargs"]["pk"]

    def groups_to_hear(self) -> set[str] | None:
        return {watchers(self.battle_id)} if Battle.objects.filter(pk=self.battle_id).exists() else None

    async def greet(self) -> None:
        await self.still_here()

    async def still_here(self) -> None:
        """Also makes up for a push that was lost."""
        await self.move({"type": "move", "battle": await database_sync_to_async(self._look_in)(), "frames": []})

    async def move(self, message: dict[str, Any]) -> None:
        """Pushes from several processes can overtake each other, and a late one must not turn the board back."""
        battle = message["battle"]
        if battle["revision"] > self._told:
            self._told = battle["revision"]
            await self.send_json({**message, "turn": battle["turn"]})

    async def chat(self, message: dict[str, Any]) -> None:
        await self.send_json(message)

    chat_removed = chat

    def _look_in(self) -> dict[str, Any]:
        if self.user.is_authenticated:
            mark_seen(self.user.pk)
        battle = shown_battles().get(pk=self.battle_id)
        return live_view(battle, list(battle.seats.all()))
