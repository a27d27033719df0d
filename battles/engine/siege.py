"""The siege: a side that holds ground in the enemy's half wears the enemy base down."""

from battles.engine.state import ATTACKER, State


def lay_siege(state: State, lane: int) -> None:
    """One blow for the lane, by its foremost unit. The middle field of an odd lane is in neither half."""
    cells, side = state.board[lane], state.side
    from_the_goal = cells[::-1] if side == ATTACKER else cells
    for unit in from_the_goal[: len(cells) // 2]:
        if unit is None or unit.side != side:
            continue
        damage = state.rules.siege_damage
        state.bases[1 - side] -= damage
        state.commanders[unit.owner].base_damage += damage
        if state.happenings is not None:
            state.note(
                "attack",
                unit=unit.id,
                lane=lane,
                origin=unit.field,
                field=len(cells) - 1 if side == ATTACKER else 0,
                target="base",
                target_id=None,
                damage=damage,
                health=max(0, state.bases[1 - side]),
                siege=True,
            )
        return
