"""One bounded step of a battle, from plain values to plain values, so that another process can compute it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from battles import engine
from battles.engine import LogEntry, Setup, State
from battles.rules.planned_orders import still_possible
from core.ruleset.battle import BattleRules

Json = dict[str, Any]

# Each keeps a step far inside its job's lease. An admiral searches for tenths of a second a turn.
TURNS_A_STEP = 200
ADMIRAL_TURNS_A_STEP = 6


@dataclass(frozen=True)
class Position:
    """A battle as it is stored. It has no snapshot before its first step."""

    rules: BattleRules
    setup: Json
    seed: int
    snapshot: Json | None

    def state(self) -> State:
        if self.snapshot is None:
            return engine.start(self.rules, Setup.model_validate(self.setup), self.seed)
        return engine.load(self.rules, {**self.snapshot, "setup": self.setup, "seed": self.seed})


@dataclass(frozen=True)
class BattleStep:
    snapshot: Json | None
    board: Json
    shops: list[Json]
    entries: list[LogEntry]
    # `{"happenings", "state"}` for each thing that watchers should see in turn.
    frames: list[Json]
    outcome: Json | None


def step_to(state: State, in_person: Collection[int], entries: list[LogEntry], frames: list[Json]) -> BattleStep:
    if state.over:
        return BattleStep(None, engine.view(state), [], entries, frames, engine.outcome(state).model_dump(mode="json"))
    snapshot = {name: value for name, value in engine.dump(state).items() if name not in ("setup", "seed")}
    shops = [engine.options(state, commander) for commander in sorted(in_person)]
    return BattleStep(snapshot, engine.view(state), shops, entries, frames, None)


def frame(state: State, happenings: list[Json]) -> Json:
    return {"happenings": happenings, "state": engine.view(state)}


def autopilot_step(
    position: Position,
    in_person: Collection[int],
    out_of_time: Collection[int],
    planned: Mapping[int, list[Json]] | None = None,
) -> BattleStep:
    """Play what those out of time had `planned`, then for the others and the autopilots, until a person must move.

    With nobody in person nobody is watching move by move, so no frames are drawn.
    """
    state = position.state()
    happenings: list[Json] = []
    entries = []
    for commander, orders in sorted((planned or {}).items()):
        if possible := still_possible(state, commander, orders)[0]:
            entries.append(engine.play(state, commander, possible, True, happenings))
    if not in_person:
        searching = any(commander.level == "admiral" for commander in state.setup.commanders)
        entries += engine.run_autopilots(state, max_turns=ADMIRAL_TURNS_A_STEP if searching else TURNS_A_STEP)
        return step_to(state, (), entries, [])

    unplayed = set(out_of_time) - {entry["commander"] for entry in entries}
    entries += [engine.play_autopilot(state, commander, happenings) for commander in sorted(unplayed)]
    frames = [frame(state, happenings)] if entries else []
    while played := engine.run_autopilots(state, in_person, max_turns=1, happenings=(happenings := [])):
        entries += played
        frames.append(frame(state, happenings))
    return step_to(state, in_person, entries, frames)
