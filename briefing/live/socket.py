"""`/ws/tab/`: an open page says what it shows, and is sent what changes. Only the site's own pages speak this."""

from typing import Annotated, Any

from channels.db import database_sync_to_async
from django.conf import settings
from pydantic import BaseModel, Field, ValidationError

from briefing.live.hub import current_hub
from briefing.live.tabs import Frame, Tab
from clans.services.presence import mark_seen
from core.web.sockets import NOT_JSON, Socket

Word = Annotated[str, Field(max_length=100)]


class Watching(BaseModel):
    """A later message changes only `topics` and `hidden`."""

    topics: Annotated[frozenset[Word], Field(max_length=50)]
    hidden: bool
    language: Word
    state: Word
    since: Annotated[int, Field(ge=0, lt=2**63)]


class TabSocket(Socket):
    # The hub reads each player's clan and standing before it sends anything, so this only catches an expired session.
    recheck_seconds = 240.0
    _tab: Tab | None = None

    def groups_to_hear(self) -> set[str]:
        return set()

    async def greet(self) -> None:
        if self.user.is_authenticated:
            await database_sync_to_async(mark_seen)(self.user.pk)

    async def receive_json(self, content: Any, **kwargs: Any) -> None:
        try:
            watching = Watching.model_validate(content)
        except ValidationError:
            await self.close(NOT_JSON, "A message must say what the page is watching.")
            return
        if self._tab is None:
            language = watching.language if watching.language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
            self._tab = Tab(self._send_frame, self.user.pk, language, watching.state, watching.since)
            current_hub().add(self._tab)
        # A past season's page has no state, and nothing on it changes but the call to battle.
        self._tab.topics = watching.topics if self._tab.state else watching.topics & {"my_battle"}
        self._tab.hidden = watching.hidden

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self._tab:
                current_hub().remove(self._tab)

    async def _send_frame(self, frame: Frame) -> None:
        if not self._closing:
            await (self.send(bytes_data=frame) if isinstance(frame, bytes) else self.send(text_data=frame))
