"""The balance report: seeded battles on autopilot, measured against what makes them worth playing."""

from collections.abc import Callable, Iterator

from battles.balance import best_buys, matchups, pace, plans, script_search, towers
from battles.balance.rows import Row
from battles.balance.trials import Trials

SECTIONS: dict[str, Callable[[Trials], Iterator[Row]]] = {
    "pace": pace.pace,
    "variety": pace.variety,
    "buys": best_buys.best_buys,
    "scripts": script_search.scripts,
    "doctrines": matchups.doctrines,
    "sides": matchups.sides,
    "tiers": matchups.tiers,
    "perks": matchups.perks,
    "towers": towers.towers,
    "chickens": matchups.chickens,
    "plans": plans.plans,
    "levels": matchups.levels,
}
