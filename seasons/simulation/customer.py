"""A person at the market, who finds out whether a fair offer on a contested planet is taken."""

from django.contrib.auth.hashers import make_password

from campaign import ledger
from campaign.models import Asset, Planet, Reason
from clans.models import Player
from core.actions.gate import action
from core.chance import draw
from core.models import Season
from market.models import Order, OrderStatus, Side
from market.services.orders import cancel_order, place_order
from seasons.ai.board import Board

NAME = "Customer"
POINTS = 10
PATIENCE_TURNS = 4


class Customer:
    """It has no clan and never fights. It sells and buys by turns, and is given what each order needs."""

    def __init__(self) -> None:
        self.player = Player.objects.create(username=NAME, password=make_password(None), past_probation=True)
        self.order: Order | None = None
        self.offers = self.filled = 0

    def visit(self, season: Season) -> None:
        if season.turn % PATIENCE_TURNS or season.status != Season.Status.RUNNING:
            return
        if self.order:
            self._collect(self.order)
        board = Board(season)
        if contested := [planet for planet in board.planets.values() if board.is_contested(planet)]:
            planet = draw(contested, season.seed, "customer", season.turn)
            self.order = _offer(player=self.player, planet=planet, side=Side.BUY if self.offers % 2 else Side.SELL)

    def _collect(self, order: Order) -> None:
        order.refresh_from_db()
        self.order, self.offers = None, self.offers + 1
        self.filled += order.status == OrderStatus.FILLED
        if order.status == OrderStatus.OPEN:
            cancel_order(player=self.player, order=order)


@action
def _offer(*, player: Player, planet: Planet, side: str) -> Order:
    price, purse = planet.season.rules.market.fair_price, ledger.purse(player.pk)
    asset, amount = (Asset.CREDITS, POINTS * price) if side == Side.BUY else (Asset.INFLUENCE, POINTS)
    ledger.transfer(asset, amount, source=ledger.GALAXY, target=purse, reason=Reason.CORRECTION, planet_id=planet.pk)
    return place_order(player=player, planet=planet, side=side, quantity=POINTS, price=price)
