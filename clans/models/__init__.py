from clans.models.accounts import Invitation, SiteSettings
from clans.models.board import Post
from clans.models.clans import Clan, ClanIcon
from clans.models.membership import JoinRequest, Kick, SeasonMember
from clans.models.players import Player
from clans.models.treaties import Treaty

__all__ = [
    "Clan",
    "ClanIcon",
    "Invitation",
    "JoinRequest",
    "Kick",
    "Player",
    "Post",
    "SeasonMember",
    "SiteSettings",
    "Treaty",
]
