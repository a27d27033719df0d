"""A battle again, from its log."""

from battles import engine
from battles.models import Battle
from battles.rules.stepping import Json


def log_of(battle: Battle) -> list[engine.LogEntry]:
    """The orders up to the revision that `battle` was read at, however far it has moved since."""
    moves = sorted(battle.log.all(), key=lambda move: move.revision)
    return [entry for move in moves if move.revision <= battle.revision for entry in move.entries]


def replay_of(battle: Battle) -> Json:
    """Frame N is the board after N turns. The seed is given as text, and only once the battle is over."""
    log = log_of(battle)
    frames = [] if battle.refereed else engine.frames(battle.rules.battle, battle.setup, battle.seed, log)
    return {
        "id": battle.pk,
        "engine_version": battle.engine_version,
        "setup": battle.setup_document,
        "seed": None if battle.running else str(battle.seed),
        "log": log,
        "frames": frames,
    }
