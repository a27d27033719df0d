"""What a battle's result is worth in XP, rating and influence."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from clans.relations import Relations
from core.ruleset.campaign import InfluenceRules

# The definition of the Elo scale: this lead makes a side ten times as likely to win.
ELO_SCALE = 400


class Gain(NamedTuple):
    """A winner's influence, term by term."""

    xp: int
    technology: int
    malus: int
    ships: int

    @property
    def total(self) -> int:
        return max(0, self.xp + self.technology - self.malus) + self.ships


def expectation(ratings: Sequence[int], opposing: Sequence[int]) -> float:
    """A side's chance by Elo, its rating being its players' mean."""
    lag = sum(opposing) / len(opposing) - sum(ratings) / len(ratings)
    return 1 / (1 + 10 ** (lag / ELO_SCALE))


def winners_xp(rules: InfluenceRules, expected: float, winners: int) -> int:
    pool = rules.xp_pool + rules.xp_upset_pool * (1 - expected)
    return rules.xp_base + math.floor(pool / (rules.xp_share_offset + winners))


def losers_xp(rules: InfluenceRules, xp_of_a_winner: int) -> int:
    return xp_of_a_winner * rules.loser_xp_percent // 100


def rating_stake(k: int, expected: float) -> int:
    """What each winner gains and each loser loses."""
    return round(k * (1 - expected))


def gain(rules: InfluenceRules, *, xp: int, technologies: int, lead: int, ships: int) -> Gain:
    return Gain(xp, technologies * rules.per_technology, lead**2 // rules.malus_divisor**2, ships * rules.per_ship)


def gift_percent(rules: InfluenceRules, relations: Relations, clan: int | None, controller: int | None) -> int:
    if controller in relations.allies(clan):
        return rules.alliance_gift_percent
    return rules.ceasefire_gift_percent if controller in relations.partners(clan) else 0


def gift(gained: int, percent: int) -> int:
    return gained * percent // 100


def loss(rules: InfluenceRules, *, ships: int, held: int) -> int:
    return min(held, ships * rules.loss_per_ship)


def repeated(rules: InfluenceRules, amount: int, repeats: int) -> int:
    """What is left of XP or a rating stake after so many recent wins over the same opponents."""
    return int(amount * rules.repeat_win_percent**repeats // 100**repeats)
