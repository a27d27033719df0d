"""The numbers of the campaign. A key has a default here if seasons were stored without it."""

from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import Field, StrictBool, StrictInt, model_validator

from core.ruleset.mistakes import Mistake, gettext_noop
from core.ruleset.values import Count, Percent, Positive, Section

# In seconds. A busy scheduler must not pass for a dead one.
SHORTEST_OUTAGE = 30

FEWEST_ARTEFACTS, MOST_ARTEFACTS = 3, 50


class StartRules(Section):
    credits: Count
    ships: Count
    home_influence: Positive = 100


class GalaxyRules(Section):
    planets: Annotated[StrictInt, Field(ge=5, le=5000)]
    artefacts: Annotated[StrictInt, Field(ge=0, le=MOST_ARTEFACTS)]
    chicken_percent: Percent
    mine_percent: Percent
    technology_percent: Percent

    @model_validator(mode="after")
    def _enough_artefacts_or_none(self) -> Self:
        if 0 < self.artefacts < FEWEST_ARTEFACTS:
            raise Mistake(gettext_noop("`artefacts` must be 0, or at least %(least)s"), least=FEWEST_ARTEFACTS)
        return self


class PlayerRules(Section):
    starting_rating: Count
    rating_k: Count
    rank_xp: Annotated[tuple[Positive, ...], Field(min_length=1)]
    perk_slots: tuple[Count, ...]

    @model_validator(mode="after")
    def _ranks_line_up(self) -> Self:
        if any(low >= high for low, high in pairwise(self.rank_xp)):
            raise Mistake(gettext_noop("`rank_xp` must rise from each rank to the next"))
        if len(self.perk_slots) != len(self.rank_xp) + 1:
            raise Mistake(
                gettext_noop("`perk_slots` needs %(count)s numbers, one for each rank"), count=len(self.rank_xp) + 1
            )
        return self

    def rank(self, xp: int) -> int:
        return 1 + sum(xp >= needed for needed in self.rank_xp)


class ClanRules(Section):
    max_experienced: Positive
    max_members: Count
    may_leave_below: Count
    rejoin_wait_turns: Count
    probation_battles: Count = 0
    founding: StrictBool = True
    placement: Literal["choice", "dealt", "roster"] = "choice"


class InfluenceRules(Section):
    xp_base: Count
    xp_pool: Count
    xp_upset_pool: Count
    xp_share_offset: Count
    xp_against_militia: Count
    xp_against_chickens: Count
    loser_xp_percent: Percent
    per_technology: Count
    malus_divisor: Positive
    per_ship: Count
    loss_per_ship: Count
    ceasefire_gift_percent: Percent
    alliance_gift_percent: Percent
    militia: Count
    artefact_militia: Count
    repeat_win_turns: Count = 10
    repeat_win_percent: Percent = 50


class MarketRules(Section):
    enabled: StrictBool = True
    locals_buy: Positive
    locals_sell: Positive
    locals_selling: StrictBool = True
    max_quantity: Positive
    max_open_orders: Positive

    @property
    def locals_ask(self) -> int | None:
        return self.locals_sell if self.locals_selling else None

    @property
    def fair_price(self) -> int:
        """Halfway between the locals' prices. AI traders buy up to it, and sell from it."""
        return (self.locals_buy + self.locals_sell) // 2

    @model_validator(mode="after")
    def _locals_never_pay_more_than_they_ask(self) -> Self:
        if self.locals_buy >= self.locals_sell:
            raise Mistake(gettext_noop("`locals_buy` must be below `locals_sell`"))
        return self


class ShipRules(Section):
    hangar: Positive
    per_battle: Count
    idle_turn_gift: Count
    idle_turns: Positive = 2
    fleet_limit_hangars: Positive = 2
    orbit_turns: Positive
    bombing_base: Count
    bombing_defence_divisor: Positive
    charter_price: Count = 0
    charter_price_per_planet: Count = 0

    def price_of_charter(self, planets: int, this_turn: int = 0) -> int:
        """For a member of a clan with so many planets, who has chartered so many ships in this turn."""
        first = self.charter_price + self.charter_price_per_planet * planets
        return first * (1 + this_turn) if self.charter_price else 0


class AutohostRules(Section):
    battles_per_turn: Count
    players_per_battle: Positive
    away_days: Positive
    clan_share_above_median: Count
    referee: StrictBool
    referee_deadline_minutes: Positive
    insurgencies: StrictBool = True
    outage_seconds: Annotated[StrictInt, Field(ge=SHORTEST_OUTAGE, le=86_400)] = 120


class Domination(Section):
    enabled: StrictBool
    percent: Annotated[StrictInt, Field(ge=1, le=100)]
    falls_from_turn: Count
    turns_per_point: Positive
    lowest_percent: Annotated[StrictInt, Field(ge=1, le=100)]

    def percent_at(self, turn: int) -> int:
        fallen = max(0, turn - self.falls_from_turn) // self.turns_per_point
        return max(min(self.lowest_percent, self.percent), self.percent - fallen)


class Ascension(Section):
    enabled: StrictBool
    turns: Count


class Wealth(Section):
    enabled: StrictBool
    credits: Positive


class LastTurn(Section):
    enabled: StrictBool
    turn: Positive


class VictoryRules(Section):
    domination: Domination
    ascension: Ascension
    wealth: Wealth
    last_turn: LastTurn
    from_turn: Count = 0
