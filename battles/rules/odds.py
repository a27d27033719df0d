"""The chance of an attack, from simulated battles."""

import math
from typing import Any, NamedTuple

from battles.engine import Setup, simulate
from core.chance import derive_seed
from core.ruleset.battle import BattleRules

BATTLES = 100
# Larger teams get fewer battles, so that no simulation costs more than this size's.
FULL_TEAM = 2
# Standard deviations that hold 95% of a normal distribution.
_Z = 1.96


class Chance(NamedTuple):
    chance: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return max(self.high - self.chance, self.chance - self.low)


def battles_for(commanders: int) -> int:
    return BATTLES * FULL_TEAM // max(FULL_TEAM, commanders)


def attackers_wins(rules: BattleRules, setup_document: dict[str, Any], key: str, battles: int) -> int:
    setup = Setup.model_validate(setup_document)
    seeds = (derive_seed(number, "odds", key) for number in range(battles))
    return sum(simulate(rules, setup, seed).winner == "attacker" for seed in seeds)


def estimate(wins: int, battles: int) -> Chance:
    """With Wilson's 95% interval, which stays honest when every battle goes the same way."""
    share, pull = wins / battles, _Z**2 / battles
    centre = (share + pull / 2) / (1 + pull)
    spread = wilson_spread(share, battles)
    return Chance(share, max(0.0, min(share, centre - spread)), min(1.0, max(share, centre + spread)))


def wilson_spread(share: float, battles: int) -> float:
    """Half the interval's width, which unlike the usual one is not 0 after a clean sweep."""
    pull = _Z**2 / battles
    return _Z * math.sqrt((share * (1 - share) + pull / 4) / battles) / (1 + pull)
