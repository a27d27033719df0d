from battles.models.battles import Battle, MoveLog, Seat, Side
from battles.models.extras import ChatMessage, Odds, PlannedOrders
from battles.models.room import RoomEntry, WaitReason

__all__ = ["Battle", "ChatMessage", "MoveLog", "Odds", "PlannedOrders", "RoomEntry", "Seat", "Side", "WaitReason"]
