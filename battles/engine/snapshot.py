"""A state as JSON and back, for a worker to store between moves. It holds the seed: never show it to a player."""

from dataclasses import asdict, fields
from typing import Any

from battles.engine.opening import start
from battles.engine.setup import Setup
from battles.engine.state import Capture, Json, State, Unit
from battles.engine.swarm import arm_swarm
from core.ruleset.battle import BattleRules

# What `start` rebuilds from the set-up, and a snapshot so leaves out.
_FIXED = frozenset({"setup", "roster", "unlocked", "stats"})
_PROGRESS = ("turn", "side", "rolls", "last_id", "pays_upkeep", "queen_killed", "winner", "reason")


def dump(state: State) -> Json:
    return {
        "setup": state.setup.model_dump(mode="json"),
        # As text, since not every JSON store keeps 63 bits of a number.
        "seed": str(state.seed),
        **{name: getattr(state, name) for name in _PROGRESS},
        "bases": state.bases[:],
        "units": [_changing(unit) for unit in state.units()],
        "commanders": [{**_changing(commander), "supply": dict(commander.supply)} for commander in state.commanders],
        "structures": [_changing(structure) for structure in state.structures()],
        "towers": [_changing(tower) for tower in state.towers],
        "captures": [asdict(capture) for capture in state.captures],
    }


def load(rules: BattleRules, snapshot: Json) -> State:
    state = start(rules, Setup.model_validate(snapshot["setup"]), int(snapshot["seed"]))
    for name in _PROGRESS:
        setattr(state, name, snapshot[name])
    state.bases = list(snapshot["bases"])
    for values in snapshot["units"]:
        unit = Unit(**values)
        state.board[unit.lane][unit.field] = unit
    _restore(state.commanders, snapshot["commanders"])
    for commander in state.commanders:
        commander.supply = dict(sorted(commander.supply.items()))
    _restore(state.structures(), snapshot["structures"])
    _restore(state.towers, snapshot["towers"])
    state.captures = [Capture(**values) for values in snapshot["captures"]]
    if state.setup.chickens:
        arm_swarm(state)
    return state


def _changing(item: Any) -> Json:
    return {field.name: getattr(item, field.name) for field in fields(item) if field.name not in _FIXED}


def _restore(items: list[Any], stored: list[Json]) -> None:
    for item, values in zip(items, stored, strict=True):
        for name, value in values.items():
            setattr(item, name, value)
