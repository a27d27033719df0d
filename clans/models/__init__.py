from clans.models.clans import Clan
from clans.models.players import Player
from clans.models.treaties import Treaty

__all__ = ["Clan", "Player", "Treaty"]
