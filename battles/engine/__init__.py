"""The lane battle and its AI: pure, deterministic, and the same for people and autopilots.

    state = start(rules, Setup(lanes=3, length=8, commanders=[...]), seed)
    log = [play(state, 0, [{"deploy": "b1", "lane": 0}], end_turn=True)]  # or IllegalOrder, and nothing changed
    log += run_autopilots(state, in_person={0})                           # until commander 0 must move again
    view(state), options(state, 0), preview(state)                        # JSON that players may see
    load(rules, dump(state))                                              # JSON that holds the seed
    outcome(state)                                                        # once `state.over`
    frames(rules, setup, seed, log)

`rules` is a ruleset's `.battle`; a replay needs the rules it was played under. `play`, `play_autopilot`,
`run_autopilots` and `apply_entry` change the state in place. The JSON shapes are in docs/developers/battle-formats.md.
"""

from battles.engine.autopilot import autopilot_orders, play_autopilot, run_autopilots, simulate
from battles.engine.errors import CAUSES, IllegalOrder, InvalidBattle
from battles.engine.opening import start
from battles.engine.orders import MAX_ORDERS, LogEntry, play
from battles.engine.playback import apply_entry, frames, replay
from battles.engine.public import legal_orders, options, preview, view
from battles.engine.results import Outcome, StructureOutcome, Tally, TowerOutcome, outcome
from battles.engine.setup import (
    ENGINE_VERSION,
    LEVELS,
    SIDES,
    CommanderSetup,
    Doctrine,
    Level,
    Setup,
    Side,
    StructureSetup,
    TowerSetup,
)
from battles.engine.snapshot import dump, load
from battles.engine.state import State
from battles.engine.turn import waiting

__all__ = [
    "CAUSES",
    "ENGINE_VERSION",
    "LEVELS",
    "MAX_ORDERS",
    "SIDES",
    "CommanderSetup",
    "Doctrine",
    "IllegalOrder",
    "InvalidBattle",
    "Level",
    "LogEntry",
    "Outcome",
    "Setup",
    "Side",
    "State",
    "StructureOutcome",
    "StructureSetup",
    "Tally",
    "TowerOutcome",
    "TowerSetup",
    "apply_entry",
    "autopilot_orders",
    "dump",
    "frames",
    "legal_orders",
    "load",
    "options",
    "outcome",
    "play",
    "play_autopilot",
    "preview",
    "replay",
    "run_autopilots",
    "simulate",
    "start",
    "view",
    "waiting",
]
