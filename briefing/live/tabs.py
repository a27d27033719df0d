"""An open page, as the server knows it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from enum import IntEnum

from briefing.live.readers import Reader

Frame = str | bytes


class Stale(IntEnum):
    """How much of its page a tab must fetch again."""

    NOTHING = 0
    # The regions that are not pushed.
    REGIONS = 1
    EVERYTHING = 2


@dataclass(eq=False)
class Tab:
    send: Callable[[Frame], Awaitable[None]]
    player_id: int | None
    language: str
    # The page's `page_state`, and the newest event that it has taken in.
    state: str
    since: int
    topics: frozenset[str] = frozenset()
    hidden: bool = False
    sending: bool = False

    # What it was last sent, so that nothing goes twice.
    reader: Reader | None = None
    hud_shows: object = None
    regions: dict[str, str] = field(default_factory=dict)
    galaxy_version: int | None = None

    stale: Stale = Stale.NOTHING
    # Whether the reader's own affairs made it stale, which puts it first in line.
    personal: bool = False
    refreshed_at: float = float("-inf")
