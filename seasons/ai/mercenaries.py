"""AI players without a clan. They fight in other people's battles, and deal in the influence that they win."""

from campaign.models import Planet
from core.chance import stream
from seasons.ai.board import Board
from seasons.ai.temperaments import conduct
from seasons.ai.trading import Trader


def play_mercenaries(board: Board) -> None:
    for wallet in board.wallets:
        if wallet.player.clan_id is None and wallet.player.is_active:
            chance = stream(board.season.seed, "AI mercenary", board.season.turn, wallet.player.username_key)
            _Dealer(board, [wallet], chance).deal(posts=True)


class _Dealer(Trader):
    def wanted(self, planet: Planet) -> int:
        """A small stock where clans will want it. The limit keeps it from paying for whatever somebody has to dump."""
        return max(0, conduct().dealers_stock - self.spare(planet)) if self.board.is_contested(planet) else 0

    def spare(self, planet: Planet) -> int:
        return self.board.points[planet.pk, self.wallets[0].player_id]
