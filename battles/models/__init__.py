from battles.models.battles import Battle, MoveLog, Seat, Side
from battles.models.extras import ChatMessage, Odds
from battles.models.room import RoomEntry, WaitReason

__all__ = ["Battle", "ChatMessage", "MoveLog", "Odds", "RoomEntry", "Seat", "Side", "WaitReason"]
