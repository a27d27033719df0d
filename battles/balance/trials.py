"""The battles of one report."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from battles.engine import Setup, Side, simulate
from battles.engine.arena import Match, arena_setup
from core.chance import derive_seed, draw
from core.ruleset import Ruleset
from core.ruleset.battle import BattleRules


@dataclass(frozen=True, slots=True)
class Game:
    setup: Setup
    seed: int
    # The side of the match's `a`.
    side: Side


@dataclass(frozen=True, slots=True)
class Trials:
    """`games` is the number for an ordinary row. `played` is called for each battle."""

    ruleset: Ruleset
    games: int
    seed: int
    played: Callable[[], None] = lambda: None

    @property
    def rules(self) -> BattleRules:
        return self.ruleset.battle

    @property
    def tiers(self) -> list[int]:
        return sorted({unit.tier for unit in self.rules.units.values()})

    @property
    def arsenals(self) -> dict[str, int]:
        """The two ends of a season, by their highest tier."""
        return {"tier 1": 1} | ({"all units": self.tiers[-1]} if len(self.tiers) > 1 else {})

    @property
    def lines(self) -> list[str]:
        return sorted({unit.line for unit in self.rules.units.values()})

    def part(self, divisor: int) -> int:
        """A share of `games`, in whole pairs."""
        return 2 * max(1, self.games // divisor // 2)

    def schedule(self, name: str, match: Match, games: int, swapping: bool = True) -> Iterator[Game]:
        """Pairs on one map with the sides swapped, or else `a` attacks. Contenders without a tier share a drawn one.

        Each `name` has seeds of its own, so that a row does not depend on which others are asked for.
        """
        swapping = swapping and match.b is not None
        for number in range(games):
            seed = derive_seed(self.seed, "balance", name, number // 2 if swapping else number)
            tier = draw(self.tiers, seed, "tier")
            a = replace(match.a, tier=match.a.tier or tier)
            b = match.b and replace(match.b, tier=match.b.tier or tier)
            side: Side = "defender" if swapping and number % 2 else "attacker"
            setup = arena_setup(self.rules, replace(match, a=a, b=b), side, seed)
            yield Game(setup, derive_seed(seed, "battle", number), side)
            self.played()

    def share(self, name: str, match: Match, games: int) -> float:
        """Of the games that `a` wins."""
        schedule = self.schedule(name, match, games)
        return sum(simulate(self.rules, game.setup, game.seed).winner == game.side for game in schedule) / games
