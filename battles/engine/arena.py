"""AI against AI on varied maps, to measure levels, doctrines, towers and the swarm."""

from collections.abc import Iterator
from dataclasses import dataclass

from battles.engine.autopilot import simulate
from battles.engine.results import Outcome
from battles.engine.setup import CommanderSetup, Doctrine, Level, Setup, Side, TowerSetup
from core.chance import derive_seed, draw
from core.ruleset.battle import BattleRules
from core.ruleset.doctrines import STYLES, Style
from core.ruleset.maps import Site, site_fields
from core.ruleset.modifiers import Modifier

LANES, LENGTHS = range(3, 6), range(8, 13)


@dataclass(frozen=True, slots=True)
class Contender:
    """Each of its commanders draws a style from `styles` for each pair of games, and has the units up to `tier`."""

    level: Level = "veteran"
    styles: tuple[Style, ...] = STYLES
    tier: int | None = None
    modifiers: tuple[Modifier, ...] = ()
    # The only line of units that it has.
    line: str | None = None
    # Instead of a drawn style.
    plan: Doctrine | None = None


@dataclass(frozen=True, slots=True)
class Match:
    """Without `b`, `a` attacks the swarm in every game."""

    a: Contender
    b: Contender | None
    commanders: int = 1
    towers: int = 0


@dataclass(slots=True)
class Score:
    games: int = 0
    a_wins: int = 0
    b_wins: int = 0
    attacker_wins: int = 0
    defender_wins: int = 0
    turn_limit: int = 0
    turns: int = 0

    def add(self, a_side: Side, result: Outcome) -> None:
        self.games += 1
        self.a_wins += result.winner == a_side
        self.b_wins += result.winner != a_side
        self.attacker_wins += result.winner == "attacker"
        self.defender_wins += result.winner == "defender"
        self.turn_limit += result.reason == "turn_limit"
        self.turns += result.turns


def play_match(rules: BattleRules, match: Match, games: int, seed: int) -> Iterator[tuple[Side, Outcome]]:
    """The side that `a` had and the outcome, for each game. Games come in pairs on one map, with the sides swapped."""
    for game in range(games):
        a_side: Side = "defender" if match.b and game % 2 else "attacker"
        setup = arena_setup(rules, match, a_side, derive_seed(seed, "arena map", game // 2 if match.b else game))
        yield a_side, simulate(rules, setup, derive_seed(seed, "arena battle", game))


def arena_setup(rules: BattleRules, match: Match, a_side: Side, seed: int) -> Setup:
    lanes, length = draw(LANES, seed, "lanes"), draw(LENGTHS, seed, "length")
    commanders = _team(rules, match.a, a_side, match.commanders, derive_seed(seed, "a"))
    if match.b is not None:
        b_side: Side = "attacker" if a_side == "defender" else "defender"
        commanders += _team(rules, match.b, b_side, match.commanders, derive_seed(seed, "b"))
    commanders.sort(key=lambda commander: commander.side)
    free = [(lane, at) for lane in range(lanes) for at in site_fields(length)]
    towers = []
    for number in range(match.towers):
        lane, at = free.pop(draw(range(len(free)), seed, "site", number))
        kind = draw(sorted(rules.towers), seed, "tower", number)
        towers.append(TowerSetup(id=number, kind=kind, site=Site(lane=lane, field=at)))
    return Setup(lanes=lanes, length=length, commanders=tuple(commanders), towers=tuple(towers), chickens=not match.b)


def _team(rules: BattleRules, contender: Contender, side: Side, size: int, seed: int) -> list[CommanderSetup]:
    tier, line = contender.tier, contender.line
    units = tuple(key for key, it in rules.units.items() if it.tier <= (tier or it.tier) and line in (None, it.line))
    styles = [draw(contender.styles, seed, "style", seat) for seat in range(size)]
    return [
        CommanderSetup(
            side=side,
            level=contender.level,
            units=units if tier or line else None,
            modifiers=contender.modifiers,
            doctrine=contender.plan or Doctrine(style=style),
        )
        for style in styles
    ]
