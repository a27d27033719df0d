"""An item of the briefing, as plain values."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class TodoKind(StrEnum):
    """Among items with the same deadline, or with none, this is the order."""

    BATTLE = "battle"
    CONFIRM_MATCH = "confirm_match"
    REPORT_MATCH = "report_match"
    PLAY_MATCH = "play_match"
    FILL_MATCH = "fill_match"
    JOIN_ATTACK = "join_attack"
    THREAT = "threat"
    ENTER_ROOM = "enter_room"
    OFFER = "offer"
    APPLICATION = "application"
    INVITATION = "invitation"
    MESSAGE = "message"
    JOIN_CLAN = "join_clan"
    IDLE_RESEARCH = "idle_research"
    RUIN = "ruin"
    IDLE_SHIPS = "idle_ships"
    IDLE_CREDITS = "idle_credits"


@dataclass(frozen=True)
class Todo:
    """`text` and `button` are in the active language, and hold players' names unescaped. `url` is a path."""

    kind: TodoKind
    text: str
    button: str
    url: str
    due: datetime | None = None
    planet: int | None = None
    # For `JOIN_ATTACK`: what `join_attack` takes.
    attack: int | None = None
    # A battle's id, which is also a match's.
    battle: int | None = None
