from clans.models.board import Post
from clans.models.clans import Clan, ClanIcon
from clans.models.players import Player
from clans.models.treaties import Treaty

__all__ = ["Clan", "ClanIcon", "Player", "Post", "Treaty"]
