"""Whether an order may be placed, and how it would fill. Placing and previewing both start here."""

from django.utils.translation import gettext as _

from campaign import ledger
from campaign.models import Planet
from campaign.selectors.influence import real_influence
from campaign.selectors.planets import require_no_battle
from campaign.selectors.ships import ShipChecks
from campaign.selectors.wallets import require_credits, wallet_of
from clans.models import Player
from clans.probation import probation_left, require_past_probation
from core.actions.refusals import Malformed, Refusal
from core.models import Season
from core.ruleset.campaign import MarketRules
from core.text.numbers import require_amount
from market.matching import Match, Resting, match_order
from market.models import Order, OrderQuerySet, Side


def plan_order(
    season: Season, player: Player, planet: Planet, *, side: str, quantity: int, price: int, at_once: bool = False
) -> Match:
    """The fills that the order would get now, or the refusal.

    An order `at_once` fills in full or is refused. Nothing of it rests, so it needs only what it costs.
    """
    rules = season.rules.market
    _require_valid_terms(rules, side, quantity, price)
    require_no_battle(planet)
    buying = side == Side.BUY
    if buying and not at_once:
        _require_cover(season, player, quantity, price)
    elif not buying:
        _require_free_influence(player, planet, quantity)
    # Each resting order fills at least one point, unless it is one of the player's own.
    most, on_probation = quantity + rules.max_open_orders, probation_left(season.rules, player)
    book = [] if on_probation else opposite_orders(planet, buying=buying, price=price, most=most)
    locals_price = rules.locals_ask if buying else rules.locals_buy
    match = match_order(
        book, player=player.pk, buying=buying, quantity=quantity, price=price, locals_price=locals_price
    )
    if on_probation:
        _require_allowed_on_probation(season, player, planet, match, buying=buying)
    if at_once and match.remaining:
        message = _("Only %(points)s of the %(quantity)s influence can be traded at this price now.")
        raise Refusal("cannot_fill", message, points=match.points, quantity=quantity)
    if at_once and buying:
        require_credits(ledger.purse(player.pk), match.credits, wallet_of(season, player).credits)
    if match.remaining and not match.cancelled:
        _require_room_for_an_order(season, player)
    return match


def opposite_orders(planet: Planet, *, buying: bool, price: int, most: int | None = None) -> list[Resting]:
    """The open orders that an order at this price can meet, in the order in which they fill."""
    orders = Order.objects.open()
    if buying:
        orders = orders.filter(planet=planet.pk, side=Side.SELL, price__lte=price).order_by("price", "pk")
    else:
        orders = orders.filter(planet=planet.pk, side=Side.BUY, price__gte=price).order_by("-price", "pk")
    return [Resting(*row) for row in orders.values_list("pk", "player_id", "price", "remaining")[:most]]


def sell_orders(planet_id: int, player_id: int) -> OrderQuerySet:
    return Order.objects.open().filter(planet=planet_id, side=Side.SELL, player=player_id)


def reserved_influence(planet_id: int, player_id: int) -> int:
    return sum(sell_orders(planet_id, player_id).values_list("remaining", flat=True))


def _require_valid_terms(rules: MarketRules, side: str, quantity: int, price: int) -> None:
    if side not in (Side.BUY, Side.SELL):
        raise Malformed("invalid_side", _("An order either buys or sells."))
    require_amount(quantity)
    require_amount(price)
    if not rules.locals_buy <= price <= rules.locals_sell:
        message = _("The locals buy at %(low)s and sell at %(high)s, so choose a price from %(low)s to %(high)s.")
        if not rules.locals_selling:
            message = _("Choose a price from %(low)s to %(high)s.")
        raise Refusal("price_out_of_range", message, low=rules.locals_buy, high=rules.locals_sell)
    if quantity > rules.max_quantity:
        raise Refusal("order_too_large", _("One order trades at most %(most)s influence."), most=rules.max_quantity)


def _require_allowed_on_probation(
    season: Season, player: Player, planet: Planet, match: Match, *, buying: bool
) -> None:
    """Nothing may rest in the book, where another player could fill it."""
    own = player.clan_id is not None and planet.clan_id == player.clan_id
    if buying and not (own or planet.pk in ShipChecks(season, player).reach):
        require_past_probation(season.rules, player, _("New accounts buy influence only in their clan's reach."))
    if match.remaining:
        require_past_probation(season.rules, player, _("New accounts trade only with the locals, at their prices."))


def _require_cover(season: Season, player: Player, quantity: int, price: int) -> None:
    needed, held = quantity * price, wallet_of(season, player).credits
    if needed > held:
        message = _("Buying %(quantity)s influence at %(price)s needs %(needed)s credits as cover; you have %(held)s.")
        raise Refusal("not_enough_credits", message, quantity=quantity, price=price, needed=needed, held=held)


def _require_free_influence(player: Player, planet: Planet, quantity: int) -> None:
    held, reserved = real_influence(planet.pk, player.pk), reserved_influence(planet.pk, player.pk)
    if quantity <= held - reserved:
        return
    if reserved:
        message = _("You have %(held)s influence on %(planet)s, and %(reserved)s of it is on offer already.")
    else:
        message = _("You have %(held)s influence to sell on %(planet)s. Shadow influence cannot be sold.")
    raise Refusal("not_enough_influence", message, held=held, reserved=reserved, planet=planet)


def _require_room_for_an_order(season: Season, player: Player) -> None:
    most = season.rules.market.max_open_orders
    if Order.objects.open().filter(season=season, player=player).count() >= most:
        raise Refusal("too_many_orders", _("You may have %(most)s open orders. Cancel one first."), most=most)
