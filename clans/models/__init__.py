from clans.models.accounts import ApiToken, Invitation, KnownAddress, Letter, SiteSettings
from clans.models.board import Post
from clans.models.clans import Clan, ClanIcon
from clans.models.players import Player
from clans.models.treaties import Treaty

__all__ = [
    "ApiToken",
    "Clan",
    "ClanIcon",
    "Invitation",
    "KnownAddress",
    "Letter",
    "Player",
    "Post",
    "SiteSettings",
    "Treaty",
]
