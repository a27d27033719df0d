"""Taking the fallen off the board."""

from battles.engine.state import Commander, State, Structure, Unit


def remove_unit(state: State, unit: Unit) -> None:
    state.board[unit.lane][unit.field] = None
    if unit.kind == state.rules.chickens.queen:
        state.queen_killed = True


def kill(state: State, unit: Unit, killer: Commander | None, capture_chance: float = 0) -> None:
    """Without a killer it fell to a tower, which pays no gold."""
    remove_unit(state, unit)
    state.commanders[unit.owner].losses += 1
    if killer is not None:
        killer.gold += killer.kill_reward
        killer.kills += 1
    if state.happenings is not None:
        state.note(
            "kill",
            unit=unit.id,
            lane=unit.lane,
            field=unit.field,
            commander=killer.index if killer else None,
            gold=killer.kill_reward if killer else 0,
            capture_chance=capture_chance,
        )


def destroy(state: State, structure: Structure, destroyer: Commander, capture_chance: float = 0) -> None:
    structure.health = 0
    structure.destroyed_by = destroyer.index
    destroyer.structures_destroyed += 1
    site = structure.setup.site
    state.note(
        "destroy",
        structure=structure.setup.id,
        lane=site.lane,
        field=site.field,
        commander=destroyer.index,
        capture_chance=capture_chance,
    )
