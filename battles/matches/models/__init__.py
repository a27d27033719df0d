from battles.matches.models.game_servers import GameServer
from battles.matches.models.matches import Match, Offer, Proposal, Result, Stage, other_side
from battles.matches.models.reports import Report, Ruling, Screenshot

__all__ = [
    "GameServer",
    "Match",
    "Offer",
    "Proposal",
    "Report",
    "Result",
    "Ruling",
    "Screenshot",
    "Stage",
    "other_side",
]
