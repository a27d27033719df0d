"""One side's attacks and moves in one lane: the engine's inner loop."""

from collections.abc import Sequence

from battles.engine.capture import fell_structure, fell_unit
from battles.engine.raiding import prey
from battles.engine.state import ATTACKER, State, Unit

NO_TARGET = -1


def fight_lane(state: State, lane: int) -> None:
    cells, side = state.board[lane], state.side
    foe, last = 1 - side, len(cells) - 1
    home, goal, step = (0, last, 1) if side == ATTACKER else (last, 0, -1)
    has_sites = bool(state.sites[lane])
    marks: Sequence[int] = ()

    movers = []
    for unit in cells if side == ATTACKER else reversed(cells):
        if unit is None or unit.side != side:
            continue
        if has_sites:
            marks = prey(state, state.commanders[unit.owner], lane)
        at = _aim(cells, unit.field, unit.range, step, goal, foe, marks)
        if at == NO_TARGET:
            movers.append(unit)
        elif at == goal:
            _attack_base(state, unit, cells[at], home, at)
        elif (target := cells[at]) is not None and target.side == foe:
            if _attack_unit(state, unit, target, home):
                movers.append(unit)
        elif _attack_structure(state, unit, at):
            movers.append(unit)

    for unit in reversed(movers):
        if has_sites:
            marks = prey(state, state.commanders[unit.owner], lane)
        origin = field = unit.field
        steps = unit.speed - unit.slowed
        while steps > 0 and field + step != goal and cells[field + step] is None:
            if field != home and _aim(cells, field, unit.range, step, goal, foe, marks) != NO_TARGET:
                break
            field += step
            steps -= 1
        if field != origin:
            cells[origin], cells[field], unit.field = None, unit, field
            if state.happenings is not None:
                state.note("move", unit=unit.id, lane=lane, origin=origin, field=field)


def _aim(cells: list[Unit | None], field: int, reach: int, step: int, goal: int, foe: int, marks: Sequence[int]) -> int:
    """The field of the nearest target ahead and within reach."""
    while reach:
        field += step
        other = cells[field]
        if field == goal or (other is not None and other.side == foe) or field in marks:
            return field
        reach -= 1
    return NO_TARGET


def _attack_unit(state: State, unit: Unit, target: Unit, home: int) -> bool:
    """Returns whether the unit may move: its target fell, and it did not."""
    damage = state.blow(unit, target)
    target.health -= damage
    if state.happenings is not None:
        _note_blow(state, "attack", unit, target.field, damage, target.health, "unit", target.id)
    if target.range == 1 and unit.field != home and abs(target.field - unit.field) == 1:
        _strike_back(state, target, unit, state.blow(target, unit))
    target_fell, unit_fell = target.health <= 0, unit.health <= 0
    if target_fell and unit_fell:
        # Each blow is its striker's, although the first capture changes an owner before the second is judged.
        target_as_it_struck = target.copy()
        fell_unit(state, target, unit)
        fell_unit(state, unit, target_as_it_struck)
    elif target_fell:
        fell_unit(state, target, unit)
    elif unit_fell:
        fell_unit(state, unit, target)
    return target_fell and not unit_fell


def _attack_base(state: State, unit: Unit, garrison: Unit | None, home: int, goal: int) -> None:
    foe = 1 - unit.side
    state.bases[foe] -= unit.damage
    state.commanders[unit.owner].base_damage += unit.damage
    if state.happenings is not None:
        _note_blow(state, "attack", unit, goal, unit.damage, state.bases[foe], "base", None)
    if garrison is not None and unit.field != home and abs(goal - unit.field) <= garrison.range:
        factor = state.rules.ranged_garrison_factor if garrison.range > 1 else 1
        _strike_back(state, garrison, unit, state.blow(garrison, unit) * factor)
        if unit.health <= 0:
            fell_unit(state, unit, garrison)


def _attack_structure(state: State, unit: Unit, field: int) -> bool:
    structure = state.sites[unit.lane][field]
    structure.health -= unit.damage
    if state.happenings is not None:
        _note_blow(state, "attack", unit, field, unit.damage, structure.health, "structure", structure.setup.id)
    if structure.health > 0:
        return False
    fell_structure(state, structure, unit)
    return True


def _strike_back(state: State, striker: Unit, unit: Unit, damage: int) -> None:
    unit.health -= damage
    if state.happenings is not None:
        _note_blow(state, "counterattack", striker, unit.field, damage, unit.health, "unit", unit.id)


def _note_blow(
    state: State, kind: str, unit: Unit, field: int, damage: int, health: int, target: str, target_id: int | None
) -> None:
    state.note(
        kind,
        unit=unit.id,
        lane=unit.lane,
        origin=unit.field,
        field=field,
        target=target,
        target_id=target_id,
        damage=damage,
        health=max(0, health),
    )
