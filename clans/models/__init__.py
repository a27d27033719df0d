from clans.models.accounts import Invitation, SiteSettings
from clans.models.board import Post
from clans.models.clans import Clan, ClanIcon
from clans.models.players import Player
from clans.models.treaties import Treaty

__all__ = [
    "Clan",
    "ClanIcon",
    "Invitation",
    "Player",
    "Post",
    "SiteSettings",
    "Treaty",
]
