"""Two players of a populated season who can trade with each other for ever."""

from benchmarks.support.measuring import timed
from campaign.models import Influence, Planet
from clans.models import Player
from market.models import OrderStatus, Side
from market.services.orders import place_order

# Between the bids and the asks that the population has left open.
LOT = {"quantity": 5, "price": 20}


class Traders:
    def __init__(self) -> None:
        self.planet = Planet.objects.get(pk=1)
        self.maker, self.taker = self.planet.owner, Player.objects.exclude(clan=self.planet.clan_id).earliest("pk")
        for player, points in ((self.maker, 10**6), (self.taker, 10**5)):
            stake = {"season_id": self.planet.season_id, "clan_id": player.clan_id, "points": points}
            Influence.objects.update_or_create(planet=self.planet, player=player, defaults=stake)

    def time_a_trade(self, side: str) -> float:
        """The seconds of an order on this side that fills one resting order."""
        other_side = Side.SELL if side == Side.BUY else Side.BUY
        resting = place_order(player=self.maker, planet=self.planet, side=other_side, **LOT)
        waited = resting.status == OrderStatus.OPEN
        seconds = timed(place_order, player=self.taker, planet=self.planet, side=side, **LOT)
        resting.refresh_from_db()
        if not waited or resting.status != OrderStatus.FILLED:
            raise RuntimeError("The two orders did not trade with each other.")
        return seconds
