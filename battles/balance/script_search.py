"""The search for a simple script that beats the veteran."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import combinations_with_replacement
from random import Random
from typing import Any

from battles.balance.rows import Row
from battles.balance.scripts import LANE_CHOICES, Script, script_wins
from battles.balance.trials import Trials
from battles.engine.arena import Contender, Match
from core.chance import derive_seed

# Repeats make the likelier habits come up more often.
HABITS: dict[str, Sequence[Any]] = {
    "income": (0, 0, 1, 1, 2, 3, 4),
    "health": (0, 0, 1, 1, 2, 3),
    "damage": (0, 0, 1, 1, 2),
    "lanes": (*LANE_CHOICES, "its weakest lane", "the nearest enemy's lane"),
    "wave": (0, 0, 0, 3, 5),
    "growth": (0, 0, 5, 10),
    "guard": (0, 0, 3, 5, 8),
}
SCREENING_GAMES = 4
KEPT, VARIANTS, GENERATIONS, FINALISTS = 6, 3, 3, 3


def scripts(trials: Trials) -> Iterator[Row]:
    for arsenal, tier in trials.arsenals.items():
        search = _Search(trials, tier)
        finalists = search.finalists()
        # On seeds that played no part in the choice, or luck would pass for strength.
        shares = {script: search.share(script, "confirming", trials.games) for script in finalists}
        best = max(shares, key=shares.__getitem__)
        label = f"{arsenal}: the best of {len(search.tried)} scripts wins"
        yield Row(label, shares[best], most=0.35, games=trials.games, note=str(best))


class _Search:
    """Screens many scripts with few games, and then varies the best ones with more."""

    def __init__(self, trials: Trials, tier: int) -> None:
        self.trials, self.tier = trials, tier
        self.kinds = sorted(kind for kind, unit in trials.rules.units.items() if unit.tier <= tier)
        self.chance = Random(derive_seed(trials.seed, "script search", tier))
        self.tried: set[Script] = set()

    def finalists(self) -> list[Script]:
        trials = self.trials
        screened = self._best(self._candidates(), "screening", SCREENING_GAMES, max(KEPT, trials.games // 8))
        best = self._best(screened, "sifting", trials.part(25), min(KEPT, trials.part(10)))
        for generation in range(GENERATIONS):
            variants = [self._varied(script) for script in best for _ in range(VARIANTS)]
            best = self._best([*best, *variants], f"generation {generation}", trials.part(12), len(best))
        return self._best(best, "final", trials.part(4), FINALISTS)

    def share(self, script: Script, stage: str, games: int) -> float:
        veteran = Contender(tier=self.tier)
        schedule = self.trials.schedule(f"scripts {self.tier} {stage}", Match(veteran, veteran), games)
        return sum(script_wins(self.trials.rules, script, game) for game in schedule) / games

    def _best(self, scripts: Iterable[Script], stage: str, games: int, count: int) -> list[Script]:
        shares = {script: self.share(script, stage, games) for script in dict.fromkeys(scripts)}
        self.tried.update(shares)
        return sorted(shares, key=lambda script: -shares[script])[:count]

    def _candidates(self) -> list[Script]:
        """As many as `games`: each unit alone, then each pair, and round again with other habits."""
        pairs = list(combinations_with_replacement(self.kinds, 2))
        self.chance.shuffle(pairs)
        pairs.sort(key=lambda pair: pair[0] != pair[1])
        return [self._with_habits(pairs[number % len(pairs)]) for number in range(self.trials.games)]

    def _with_habits(self, pair: Sequence[str]) -> Script:
        first, second = self.chance.sample(pair, 2)
        return Script(first, second, **{name: self.chance.choice(values) for name, values in HABITS.items()})

    def _varied(self, script: Script) -> Script:
        other = asdict(self._with_habits(self.chance.choices(self.kinds, k=2)))
        return Script(**asdict(script) | {name: other[name] for name in self.chance.sample(list(other), 2)})
