"""What a last blow does: it captures or destroys. The captor then keeps or razes."""

import math
from functools import lru_cache
from typing import Literal

from battles.engine.casualties import destroy, kill, remove_unit
from battles.engine.raiding import holds
from battles.engine.state import NOBODY, Capture, Commander, State, Structure, Unit
from core.ruleset.modifiers import Modifier, exact_value
from core.ruleset.units import CaptureRule
from core.ruleset.values import exact

# Chances are whole millionths.
CERTAIN = 1_000_000


def fell_unit(state: State, unit: Unit, striker: Unit) -> None:
    captor = state.commanders[striker.owner]
    rule = unit_rule(state, unit)
    if rule is None or not _may_capture(state, striker, captor):
        kill(state, unit, captor)
        return
    chance = _chance(state, rule, striker, unit.lane, unit.field)
    if not chance or state.roll(CERTAIN) > chance:
        kill(state, unit, captor, chance / CERTAIN)
        return
    state.commanders[unit.owner].losses += 1
    unit.side, unit.owner, unit.captured, unit.slowed = NOBODY, captor.index, True, 0
    unit.health = _captured_health(rule, unit.full_health)
    _offer(state, captor, "unit", unit.lane, unit.field, rule.resources, False, unit=unit.id, health=unit.health)


def fell_structure(state: State, structure: Structure, striker: Unit) -> None:
    captor, setup = state.commanders[striker.owner], structure.setup
    rule = state.rules.structures[setup.kind].capture
    _end_supply(state, structure)
    if rule is None or not _may_capture(state, striker, captor) or holds(captor, structure):
        destroy(state, structure, captor)
        return
    lane, field = setup.site.lane, setup.site.field
    retaken = setup.builder is not None and setup.builder == captor.setup.clan
    if not retaken:
        chance = _chance(state, rule, striker, lane, field)
        if not chance or state.roll(CERTAIN) > chance:
            destroy(state, structure, captor, chance / CERTAIN)
            return
    structure.pending = True
    structure.health = _captured_health(rule, structure.full_health)
    price = 0 if retaken else rule.resources
    _offer(state, captor, "structure", lane, field, price, retaken, structure=setup.id, health=structure.health)


def decide(state: State, capture: Capture, keep: bool) -> None:
    captor = state.commanders[capture.commander]
    state.captures.remove(capture)
    paid = min(capture.price, captor.gold) if keep else 0
    captor.gold -= paid
    captor.captures += keep
    if capture.target == "unit":
        unit = state.board[capture.lane][capture.field]
        assert unit is not None
        subject = {"unit": unit.id}
        if keep:
            unit.side = captor.side
            state.pays_upkeep = True
        else:
            remove_unit(state, unit)
    else:
        structure = state.sites[capture.lane][capture.field]
        subject = {"structure": structure.setup.id}
        structure.pending = False
        if keep:
            _hand_over(state, structure, captor)
        else:
            destroy(state, structure, captor)
    state.note(
        "keep" if keep else "raze",
        capture=capture.id,
        commander=captor.index,
        lane=capture.lane,
        field=capture.field,
        paid=paid,
        **subject,
    )


def doctrine_keeps(state: State, capture: Capture) -> bool:
    """No doctrine razes what its own clan built."""
    return capture.retaken or state.commanders[capture.commander].setup.doctrine.keeps


def decide_by_doctrine(state: State, commander: Commander) -> None:
    for capture in captures_of(state, commander):
        decide(state, capture, doctrine_keeps(state, capture))


def captures_of(state: State, commander: Commander) -> list[Capture]:
    return [capture for capture in state.captures if capture.commander == commander.index]


def maintain_captured_units(state: State) -> None:
    """The moving side pays for its captured units, oldest first, and they mend."""
    captured = [unit for unit in state.units() if unit.captured]
    state.pays_upkeep = bool(captured)
    for unit in sorted(captured, key=lambda unit: unit.id):
        rule = unit_rule(state, unit)
        if unit.side != state.side or rule is None:
            continue
        captor = state.commanders[unit.owner]
        if captor.gold < rule.upkeep:
            remove_unit(state, unit)
            captor.losses += 1
            state.note("desert", unit=unit.id, lane=unit.lane, field=unit.field, commander=captor.index)
            continue
        captor.gold -= rule.upkeep
        unit.health = min(unit.full_health, unit.health + rule.regeneration)
        state.note("upkeep", unit=unit.id, commander=captor.index, paid=rule.upkeep, health=unit.health)


def unit_rule(state: State, unit: Unit) -> CaptureRule | None:
    type_ = state.rules.units.get(unit.kind)
    return type_.capture if type_ else None


def _may_capture(state: State, striker: Unit, captor: Commander) -> bool:
    type_ = state.rules.units.get(striker.kind)
    return state.rules.capture and captor.setup.may_keep and type_ is not None and type_.can_capture


def _chance(state: State, rule: CaptureRule, striker: Unit, lane: int, field: int) -> int:
    captor = state.commanders[striker.owner]
    if (nearby := rule.nearby_enemies) is not None:
        radius, foe = nearby.radius, 1 - captor.side
        guards = sum(
            unit is not None and unit.side == foe and unit.health > 0
            for cells in state.board[max(0, lane - radius) : lane + radius + 1]
            for unit in cells[max(0, field - radius) : field + radius + 1]
        )
        if guards > nearby.maximum:
            return 0
    modifiers = tuple(item for item in captor.setup.modifiers if item.applies_to("capture_multiplier", striker.kind))
    multiplier = state.rules.units[striker.kind].capture_multiplier
    return _millionths(rule.rate, multiplier, modifiers, striker.kind, state.rules.capture_chance_limit)


@lru_cache(maxsize=1024)
def _millionths(rate: float, multiplier: float, modifiers: tuple[Modifier, ...], kind: str, limit: float) -> int:
    chance = exact(rate) * exact_value(exact(multiplier), modifiers, "capture_multiplier", kind)
    return math.floor(min(chance, exact(limit)) * CERTAIN)


def _captured_health(rule: CaptureRule, full_health: int) -> int:
    return max(1, math.floor(exact(rule.health) * full_health))


def _offer(
    state: State,
    captor: Commander,
    target: Literal["unit", "structure"],
    lane: int,
    field: int,
    price: int,
    retaken: bool,
    **subject: int,
) -> None:
    capture = Capture(state.new_id(), captor.index, target, lane, field, price, retaken)
    state.captures.append(capture)
    state.note("capture", capture=capture.id, commander=captor.index, lane=lane, field=field, **subject)


def _hand_over(state: State, structure: Structure, captor: Commander) -> None:
    structure.holder, structure.captor = captor.setup.clan, captor.index
    rule, unit = state.rules.structures[structure.setup.kind].capture, structure.setup.unit
    if rule is not None and rule.supply and unit is not None and unit not in captor.unlocked:
        captor.supply[unit] = rule.supply


def _end_supply(state: State, structure: Structure) -> None:
    if structure.captor is not None and structure.setup.unit is not None:
        state.commanders[structure.captor].supply.pop(structure.setup.unit, None)
