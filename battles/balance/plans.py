"""Whether a battle plan that suits a planet pays, and whether one plan would do for all planets."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import mean
from typing import Any

from battles.balance.rows import Row
from battles.balance.trials import Trials
from battles.engine import Doctrine, Setup, simulate
from battles.engine.arena import Contender, Match, arena_setup
from core.chance import derive_seed, draw
from core.ruleset.doctrines import STYLES

PLANETS = 8
DEFAULT = Doctrine()


@dataclass(frozen=True, slots=True)
class _Planet:
    """A map with one or two towers, and a garrison with a plan of its own."""

    trials: Trials
    setup: Setup
    seed: int

    def wins(self, plan: Doctrine, stage: str, games: int) -> list[bool]:
        attacker, garrison = self.setup.commanders
        setup = self.setup.model_copy(update={"commanders": (attacker.model_copy(update={"doctrine": plan}), garrison)})
        results = []
        for number in range(games):
            result = simulate(self.trials.rules, setup, derive_seed(self.seed, stage, number))
            results.append(result.winner == "attacker")
            self.trials.played()
        return results

    def suited_plan(self) -> Doctrine:
        """As a player would find it with the odds: the best style, then the best line, then the best lane."""
        choices: dict[str, list[Any]] = {
            "style": [style for style in STYLES if style != DEFAULT.style],
            "lines": [(line,) for line in self.trials.lines],
            "lane": list(range(self.setup.lanes)),
        }
        scores = {DEFAULT: self._score(DEFAULT)}
        for part, values in choices.items():
            best = max(scores, key=scores.__getitem__)
            scores |= {plan: self._score(plan) for plan in (best.model_copy(update={part: it}) for it in values)}
        return max(scores, key=scores.__getitem__)

    def _score(self, plan: Doctrine) -> int:
        return sum(self.wins(plan, "search", self.trials.part(6)))


def plans(trials: Trials) -> Iterator[Row]:
    """A plan and the default attack a planet with one seed. Where just one of them wins, it has beaten the other."""
    planets, games = [_planet(trials, number) for number in range(PLANETS)], trials.part(2)
    suited = [planet.suited_plan() for planet in planets]
    defaults = [planet.wins(DEFAULT, "proof", games) for planet in planets]
    at_home = [planet.wins(plan, "proof", games) for planet, plan in zip(planets, suited, strict=True)]
    yield Row("an attack with the default wins", mean(map(mean, defaults)), games=PLANETS * games)
    yield Row("an attack with the planet's best plan wins", mean(map(mean, at_home)), games=PLANETS * games)
    yield _against_default("that plan beats the default", at_home, defaults, 0.55, 0.7)
    abroad = [planet.wins(suited[number - 1], "proof", games) for number, planet in enumerate(planets)]
    yield _against_default("another planet's plan beats the default", abroad, defaults, None, 0.55)
    (style, lines), count = Counter((plan.style, plan.lines) for plan in suited).most_common(1)[0]
    label = f"planets of {PLANETS} with the same best style and line"
    yield Row(label, count, most=PLANETS // 2, is_share=False, note=" ".join((style, *lines)))


def _against_default(
    label: str, planned: list[list[bool]], defaults: list[list[bool]], least: float | None, most: float
) -> Row:
    pairs = (pair for ours, theirs in zip(planned, defaults, strict=True) for pair in zip(ours, theirs, strict=True))
    decided = [ours for ours, theirs in pairs if ours != theirs]
    return Row(label, mean(decided) if decided else 0.5, least, most, games=len(decided) or None)


def _planet(trials: Trials, number: int) -> _Planet:
    seed = derive_seed(trials.seed, "balance", "plans", number)
    tier = draw(trials.tiers, seed, "tier")
    lines = tuple({draw(trials.lines, seed, "line", pick): None for pick in range(2)})
    plan = Doctrine(style=draw(STYLES, seed, "style"), lines=lines, lane=draw(range(3), seed, "lane"))
    towers = draw((1, 1, 2), seed, "towers") if trials.rules.towers else 0
    match = Match(Contender(tier=tier), Contender(tier=tier, plan=plan), towers=towers)
    return _Planet(trials, arena_setup(trials.rules, match, "attacker", seed), seed)
