"""AI traders on the influence market: they sell what they cannot use, and bid for what they need.

No AI order buys above the fair price or sells below it, so nobody gains by buying from the AI and selling back to it.
The one exception is a takeover, which pays up to what the locals would have cost.
"""

from abc import ABC, abstractmethod
from random import Random

from campaign.models import Planet, Wallet
from market.models import Order, Side
from market.selectors.previews import takeover
from market.services.orders import cancel_order, place_order
from seasons.ai.ai_clan import AiClan, attempt
from seasons.ai.board import Board
from seasons.ai.temperaments import conduct


def trade(ai_clan: AiClan) -> None:
    """It always looks at what is on offer, and keeps one order open. Its temperament decides on more."""
    trader = _ClanTrader(ai_clan)
    trader.buy_a_planet()
    trader.deal(posts=not trader.own or ai_clan.feels_like(ai_clan.temperament.trading))


class Trader(ABC):
    def __init__(self, board: Board, wallets: list[Wallet], chance: Random) -> None:
        self.board, self.wallets, self.chance, self.market = board, wallets, chance, board.rules.market
        self.by_player = {wallet.player_id: wallet for wallet in wallets}
        orders = Order.objects.open().filter(season=board.season, planet__battle_id=None).select_related("player")
        self.orders = list(orders.order_by("pk"))
        self.own = [order for order in self.orders if order.player_id in self.by_player]

    @abstractmethod
    def wanted(self, planet: Planet) -> int:
        """How many more points it would buy there."""

    @abstractmethod
    def spare(self, planet: Planet) -> int:
        """How many points it would sell there."""

    @property
    def richest(self) -> Wallet:
        return max(self.wallets, key=lambda wallet: wallet.credits)

    def deal(self, *, posts: bool) -> None:
        self._withdraw_orders()
        self._take_offers()
        if posts and len(self.own) < conduct().open_orders:
            first, second = self.chance.sample((self._bid, self._ask), 2)
            if not first():
                second()

    def _withdraw_orders(self) -> None:
        """Those that the race has overtaken. With a full set, also the oldest, so that it does not go stale."""
        oldest = self.own[0] if len(self.own) >= conduct().open_orders and self.chance.random() < 1 / 3 else None
        for order in [*self.own]:
            planet, wallet = self.board.planets[order.planet_id], self.by_player[order.player_id]
            sound = self.wanted(planet) if order.side == Side.BUY else self.spare(planet) >= order.remaining
            if (not sound or order is oldest) and attempt(cancel_order, player=wallet.player, order=order):
                wallet.credits += order.remaining * order.price * (order.side == Side.BUY)
                self.own.remove(order)

    def _take_offers(self) -> None:
        """People's first, and the best price first. It deals once at a planet, whose race may then be another."""
        fair, clan_id = self.market.fair_price, self.wallets[0].player.clan_id
        offers = [
            order
            for order in self.orders
            if order.player_id not in self.by_player and (clan_id is None or order.player.clan_id != clan_id)
            if (order.price <= fair if order.side == Side.SELL else order.price >= fair)
        ]
        dealt: set[int] = set()
        for order in sorted(offers, key=lambda order: (order.player.is_ai, -abs(order.price - fair))):
            if len(dealt) < conduct().deals_a_turn and order.planet_id not in dealt and self._take(order):
                dealt.add(order.planet_id)

    def _take(self, order: Order) -> bool:
        planet = self.board.planets[order.planet_id]
        if order.side == Side.BUY:
            wallet, points = self._seller(planet)
            return self._place(wallet, planet, Side.SELL, min(order.remaining, points), order.price, at_once=True)
        budget = self.richest.credits if not order.player.is_ai else self._budget()
        points = min(order.remaining, self.wanted(planet), budget // order.price)
        return self._place(self.richest, planet, Side.BUY, points, order.price, at_once=True)

    def _bid(self) -> bool:
        if not (planets := [planet for planet in self._without_order() if self.wanted(planet)]):
            return False
        planet, price = self.chance.choice(planets), self._price(self.market.locals_buy)
        points = min(conduct().order_points, self.wanted(planet), self._budget() // price)
        return self._place(self.richest, planet, Side.BUY, points, price)

    def _ask(self) -> bool:
        """By preference where somebody has a use for it."""
        planets = [planet for planet in self._without_order() if self._seller(planet)[1]]
        if not planets:
            return False
        planet = self.chance.choice([*filter(self.board.is_contested, planets)] or planets)
        wallet, points = self._seller(planet)
        price = self._price(self.market.locals_sell)
        return self._place(wallet, planet, Side.SELL, min(points, 2 * conduct().order_points), price)

    def _seller(self, planet: Planet) -> tuple[Wallet, int]:
        """Whoever has most there, and how much of it is spare and not on offer yet."""
        wallet = max(self.wallets, key=lambda wallet: self.board.points[planet.pk, wallet.player_id])
        asks = (order for order in self.own if order.planet_id == planet.pk and order.side == Side.SELL)
        free = min(self.board.points[planet.pk, wallet.player_id], self.spare(planet))
        return wallet, max(0, free - sum(order.remaining for order in asks))

    def _budget(self) -> int:
        return int(self.richest.credits * conduct().trading_share)

    def _without_order(self) -> list[Planet]:
        taken = {order.planet_id for order in self.own}
        return [planet for planet in self.board.planets.values() if planet.pk not in taken and not planet.battle_id]

    def _price(self, limit: int) -> int:
        """The fair price half the time, and otherwise up to half the way from it to the locals'."""
        fair = self.market.fair_price
        return fair + int(max(0, self.chance.uniform(-0.5, 0.5)) * (limit - fair))

    def _place(self, wallet: Wallet, planet: Planet, side: str, quantity: int, price: int, **how: bool) -> bool:
        terms = {"side": side, "quantity": quantity, "price": price}
        placed = quantity > 0 and attempt(place_order, player=wallet.player, planet=planet, **terms, **how)
        if placed:
            wallet.credits -= quantity * price * (side == Side.BUY)
            self.board.read_again(planet)
        return placed


class _ClanTrader(Trader):
    def __init__(self, ai_clan: AiClan) -> None:
        super().__init__(ai_clan.board, ai_clan.wallets, ai_clan.chance)
        self.ai_clan, self.clan_id = ai_clan, ai_clan.clan.pk

    def wanted(self, planet: Planet) -> int:
        """In a close race that it runs in, what would put it safely ahead."""
        own = planet.clan_id == self.clan_id
        if self.clan_id not in self.board.rivals(planet) or not (own or self.ai_clan.may_contest(planet)):
            return 0
        return max(0, conduct().safe_lead - self.board.lead(planet, self.clan_id))

    def spare(self, planet: Planet) -> int:
        """All where it is out of the race, and half of a lead beyond the safe one: a rival gains what it loses."""
        board, totals = self.board, self.board.influence[planet.pk]
        if (
            not totals[self.clan_id]
            or self.clan_id in board.rivals(planet)
            or (planet.artefact and self.ai_clan.aspires)
        ):
            return 0
        if (lead := board.lead(planet, self.clan_id)) > 0:
            return max(0, lead - conduct().safe_lead) // 2
        return (
            0
            if planet.clan_id in (None, self.clan_id) or board.fleets[planet.pk][self.clan_id]
            else totals[self.clan_id]
        )

    def buy_a_planet(self) -> None:
        """With a margin, or the rival would buy it back for a trifle."""
        ai_clan, board, wallet = self.ai_clan, self.board, self.richest
        margin, price = conduct().takeover_margin, self.market.locals_sell
        within_means = [
            planet
            for planet in filter(ai_clan.may_contest, board.footholds(self.clan_id))
            if (board.points_to_take(planet, self.clan_id) + margin) * price <= wallet.credits
        ]
        if within_means:
            planet = min(within_means, key=lambda planet: board.points_to_take(planet, self.clan_id))
            if order := takeover(ai_clan.season, wallet.player, planet):
                terms = (
                    (order.quantity + margin, price) if self.market.locals_selling else (order.quantity, order.price)
                )
                self._place(wallet, planet, Side.BUY, *terms)
