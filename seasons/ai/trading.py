"""An AI clan on the influence market: it buys planets that are nearly its own, and keeps a few orders open."""

from campaign.models import Influence, Planet, Wallet
from market.models import Order, Side
from market.selectors.previews import takeover
from market.services.orders import cancel_order, place_order
from seasons.ai.ai_clan import AiClan
from seasons.ai.temperaments import conduct


def trade(ai_clan: AiClan) -> None:
    """A clan with no order open always looks at the market; otherwise its temperament decides."""
    if ai_clan.clan.pk in ai_clan.board.traders and not ai_clan.feels_like(ai_clan.temperament.trading):
        return
    trader = _Trader(ai_clan)
    if not (trader.buy_a_planet() or trader.take_an_offer()):
        trader.tend_orders()


class _Trader:
    def __init__(self, ai_clan: AiClan) -> None:
        self.ai_clan, self.board, self.clan_id = ai_clan, ai_clan.board, ai_clan.clan.pk
        self.market = self.board.rules.market
        self.footholds = self.board.footholds(self.clan_id)
        self.richest = max(ai_clan.wallets, key=lambda wallet: wallet.credits)
        self.orders = list(Order.objects.open().filter(season=ai_clan.season).order_by("pk"))
        self.own = [order for order in self.orders if ai_clan.wallet_of(order.player_id)]

    def buy_a_planet(self) -> bool:
        ai_clan, wallet = self.ai_clan, self.richest
        within_means = [
            planet
            for planet in filter(ai_clan.may_contest, self.footholds)
            if self.board.points_to_take(planet, self.clan_id) * self.market.locals_sell <= wallet.credits
        ]
        if not within_means:
            return False
        planet = min(within_means, key=lambda planet: self.board.points_to_take(planet, self.clan_id))
        order = takeover(ai_clan.season, wallet.player, planet)
        return order is not None and self._place(wallet, planet, Side.BUY, order.quantity, order.price)

    def take_an_offer(self) -> bool:
        """Buy what others offer where the clan wants more, if it is well below the locals' price."""
        budget = self.richest.credits // 2
        for order in self.orders:
            planet, quantity = self.board.planets[order.planet_id], min(order.remaining, budget // order.price)
            bargain = order.side == Side.SELL and order.price <= self._price(0.7) and order not in self.own
            if bargain and quantity and self._is_contested(planet):
                return self._place(self.richest, planet, Side.BUY, quantity, order.price)
        return False

    def tend_orders(self) -> None:
        """Add an order, or with enough of them withdraw the oldest."""
        if len(self.own) >= conduct().open_orders:
            oldest = self.own[0]
            if wallet := self.ai_clan.wallet_of(oldest.player_id):
                self.ai_clan.attempt(cancel_order, player=wallet.player, order=oldest)
        else:
            first, second = self.ai_clan.chance.sample((self._bid, self._ask), 2)
            if not first():
                second()

    def _bid(self) -> bool:
        wanted = [planet for planet in self._without_order() if self._is_contested(planet)]
        price = self._price(self.ai_clan.chance.uniform(0.05, 0.45))
        quantity = min(conduct().order_points, self.richest.credits // 2 // price)
        if not (wanted and quantity):
            return False
        return self._place(self.richest, self.ai_clan.chance.choice(wanted), Side.BUY, quantity, price)

    def _ask(self) -> bool:
        """Offer points that decide nothing: cheaply where the clan is far behind, and dearly where it leads."""
        chance, points = self.ai_clan.chance, conduct().order_points
        free = {planet.pk: planet for planet in self._without_order()}
        holdings = Influence.objects.filter(season=self.ai_clan.season, clan=self.ai_clan.clan, points__gte=2 * points)
        spare = [
            (wallet, free[planet], lead)
            for planet, player in holdings.order_by("planet__number", "player_id").values_list("planet_id", "player_id")
            if planet in free and (wallet := self.ai_clan.wallet_of(player))
            if abs(lead := self.board.lead(free[planet], self.clan_id)) > conduct().safe_lead / 2
        ]
        if not spare:
            return False
        wallet, planet, lead = chance.choice(spare)
        price = self._price(chance.uniform(0.5, 0.95) if lead > 0 else chance.uniform(0.15, 0.5))
        return self._place(wallet, planet, Side.SELL, chance.randint(points, 2 * points), price)

    def _is_contested(self, planet: Planet) -> bool:
        """The clan has a stake there, and is neither safely ahead nor far behind."""
        own = planet.clan_id == self.clan_id and planet.battle_id is None
        if not (own or self.ai_clan.may_contest(planet)) or not self.board.influence[planet.pk][self.clan_id]:
            return False
        return abs(self.board.lead(planet, self.clan_id)) <= conduct().safe_lead

    def _without_order(self) -> list[Planet]:
        taken = {order.planet_id for order in self.own}
        return [planet for planet in self.footholds if planet.pk not in taken and not planet.battle_id]

    def _price(self, share: float) -> int:
        """So far along from what the locals pay to what they ask."""
        return self.market.locals_buy + round(share * (self.market.locals_sell - self.market.locals_buy))

    def _place(self, wallet: Wallet, planet: Planet, side: str, quantity: int, price: int) -> bool:
        terms = {"side": side, "quantity": quantity, "price": price}
        placed = self.ai_clan.attempt(place_order, player=wallet.player, planet=planet, **terms)
        if placed and side == Side.BUY:
            wallet.credits -= quantity * price
        return placed
