from battles.models.battles import Battle, MoveLog, Seat, Side
from battles.models.extras import ChatMessage, Odds
from battles.models.room import Holdup, RoomEntry

__all__ = ["Battle", "ChatMessage", "Holdup", "MoveLog", "Odds", "RoomEntry", "Seat", "Side"]
