"""What an order would cost, and what it would do to the planet's control. Nothing here changes anything."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from campaign.models import Planet
from campaign.rules.control import Control, Stake, clan_totals, points_to_take
from campaign.selectors.influence import rightful_control, stakes_by_planet
from clans.models import Player
from clans.probation import probation_left
from core.actions.gate import require_playable
from core.models import Season
from market.matching import Match, match_order
from market.models import Side
from market.selectors.plans import opposite_orders, plan_order


@dataclass(frozen=True)
class Preview:
    match: Match
    # What the part of a buy order that stays open would lock away.
    escrow: int
    before: Control
    after: Control

    @property
    def outcome(self) -> tuple[object, ...]:
        """What the player agrees to by confirming."""
        return self.match.credits, self.match.points, len(self.match.cancelled), self.after.clan

    @property
    def control_changes(self) -> bool:
        return self.before.clan != self.after.clan

    @property
    def owner_changes(self) -> bool:
        return self.before.owner != self.after.owner


class Takeover(NamedTuple):
    """The smallest buy order that gives a planet to the buyer's clan."""

    quantity: int
    price: int
    credits: int


def preview_order(
    *, player: Player, planet: Planet, side: str, quantity: int, price: int, at_once: bool = False
) -> Preview:
    """What placing the order now would do. It raises the same refusals."""
    season = require_playable(planet.season_id)
    match = plan_order(season, player, planet, side=side, quantity=quantity, price=price, at_once=at_once)
    clans = _clans_of(player, {fill.player for fill in match.fills})
    stakes = stakes_by_planet(season, [planet.pk])[planet.pk]
    after = _stakes_after(stakes, match, player.pk, clans, buying=side == Side.BUY)
    return Preview(
        match,
        escrow=match.remaining * price if side == Side.BUY else 0,
        before=Control(planet.clan_id, planet.owner_id),
        after=rightful_control(season, [planet], {planet.pk: after})[planet.pk],
    )


def takeover(season: Season, player: Player, planet: Planet) -> Takeover | None:
    """None for a mercenary, and if the player's clan controls or leads there already, or too little is for sale.

    A point bought from the leading rival counts twice, and one bought from a clan mate not at all.
    """
    if player.clan_id in (None, planet.clan_id):
        return None
    dearest, locals_ask = season.rules.market.locals_sell, season.rules.market.locals_ask
    asks = [] if probation_left(season.rules, player) else opposite_orders(planet, buying=True, price=dearest)
    clans = _clans_of(player, {ask.player for ask in asks})
    stakes = stakes_by_planet(season, [planet.pk])[planet.pk]

    def buy(quantity: int) -> Match:
        return match_order(
            asks, player=player.pk, buying=True, quantity=quantity, price=dearest, locals_price=locals_ask
        )

    def still_missing(quantity: int) -> int:
        totals = clan_totals(_stakes_after(stakes, buy(quantity), player.pk, clans, buying=True))
        return points_to_take(totals, player.clan_id, militia=planet.militia(season.rules))

    enough = still_missing(0) + sum(ask.remaining for ask in asks)
    quantity = bisect_left(range(enough + 1), True, key=lambda bought: still_missing(bought) == 0)
    match = buy(quantity)
    return Takeover(quantity, match.fills[-1].price, match.credits) if 0 < quantity <= enough else None


def _clans_of(player: Player, others: Iterable[int | None]) -> dict[int, int | None]:
    return dict(Player.objects.filter(pk__in=[player.pk, *others]).values_list("pk", "clan_id"))


def _stakes_after(
    stakes: list[Stake], match: Match, player_id: int, clans: dict[int, int | None], *, buying: bool
) -> list[Stake]:
    sign = 1 if buying else -1
    totals = Counter({stake.player: stake.total for stake in stakes})
    totals[player_id] += sign * match.points
    for deal in match.deals:
        if deal.player is not None:
            totals[deal.player] -= sign * deal.points
    clans = clans | {stake.player: stake.clan for stake in stakes}
    return [Stake(player, clans[player], total) for player, total in totals.items()]
