from clans.models.accounts import Invitation, SiteSettings
from clans.models.board import Post
from clans.models.clans import Clan, ClanIcon
from clans.models.membership import JoinRequest, Kick, SeasonMember
from clans.models.messages import Block, Message, MessageReport
from clans.models.players import Player
from clans.models.treaties import Treaty

__all__ = [
    "Block",
    "Clan",
    "ClanIcon",
    "Invitation",
    "JoinRequest",
    "Kick",
    "Message",
    "MessageReport",
    "Player",
    "Post",
    "SeasonMember",
    "SiteSettings",
    "Treaty",
]
