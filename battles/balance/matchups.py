"""Rows in which two kinds of commander meet, and the share that one of them wins is the figure."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from battles.balance.rows import Row
from battles.balance.trials import Trials
from battles.engine import LEVELS, simulate
from battles.engine.arena import Contender, Match
from core.ruleset.doctrines import STYLES

VETERAN = Contender()
TEAM = 3
# What a modifier must change for a perk to show in a duel.
FIGHTING = {"unit_damage", "unit_health", "unit_cost", "starting_gold", "starting_income", "kill_reward"}


def doctrines(trials: Trials) -> Iterator[Row]:
    for size in sorted({1, min(TEAM, trials.rules.max_commanders)}):
        for one, other in combinations(STYLES, 2):
            match = Match(Contender(styles=(one,)), Contender(styles=(other,)), size)
            yield _won(trials, f"{size} a side: {one} beats {other}", match, 0.42, 0.58)


def sides(trials: Trials) -> Iterator[Row]:
    for size in _sizes(trials):
        label = f"{size} a side: the attacker wins"
        schedule = trials.schedule(label, Match(VETERAN, VETERAN, size), trials.games)
        wins = sum(simulate(trials.rules, game.setup, game.seed).winner == "attacker" for game in schedule)
        yield Row(label, wins / trials.games, 0.45, 0.55, games=trials.games)


def tiers(trials: Trials) -> Iterator[Row]:
    for lower, higher in pairwise(trials.tiers):
        match = Match(Contender(tier=higher), Contender(tier=lower))
        yield _won(trials, f"tier {higher} beats tier {lower}", match, 0.6, 0.7)


def perks(trials: Trials) -> Iterator[Row]:
    for key, perk in trials.ruleset.perks.items():
        if any(modifier.quantity in FIGHTING for modifier in perk.modifiers):
            yield _won(trials, f"{key} beats no perk", Match(Contender(modifiers=perk.modifiers), VETERAN), 0.54, 0.62)


def chickens(trials: Trials) -> Iterator[Row]:
    for size in _sizes(trials):
        yield _won(trials, f"a team of {size} beats the swarm", Match(VETERAN, None, size), 0.4, 0.6)


def levels(trials: Trials) -> Iterator[Row]:
    for weaker, stronger in pairwise(LEVELS):
        # The admiral's search costs a hundred times what a veteran does.
        games = trials.part(10) if stronger == "admiral" else trials.games
        label = f"the {stronger} beats the {weaker}"
        yield Row(label, trials.share(label, Match(Contender(stronger), Contender(weaker)), games), 0.65, games=games)


def _sizes(trials: Trials) -> range:
    return range(1, trials.rules.max_commanders + 1)


def _won(trials: Trials, label: str, match: Match, least: float, most: float) -> Row:
    return Row(label, trials.share(label, match, trials.games), least, most, games=trials.games)
