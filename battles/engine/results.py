"""What a finished battle hands to the campaign."""

from battles.engine.errors import InvalidBattle
from battles.engine.setup import SIDES, Side
from battles.engine.state import Reason, State, Structure
from core.ruleset.values import Section


class StructureOutcome(Section):
    id: int
    health: int
    full_health: int
    # In this battle: a structure that began as a ruin is not destroyed again.
    destroyed: bool
    destroyed_by: int | None
    # The commander who last kept it in this battle, and the clan that holds it now.
    captured_by: int | None
    holder: int | None
    # Of a captured one: whether its builder has it back, and whether the holder may upgrade it.
    retaken: bool
    allow_upgrades: bool


class TowerOutcome(Section):
    id: int
    experience_gained: int
    experience: int
    kills: int


class Tally(Section):
    commander: int
    deployed: int
    gold_spent: int
    kills: int
    losses: int
    base_damage: int
    structures_destroyed: int
    captures: int


class Outcome(Section):
    winner: Side
    reason: Reason
    turns: int
    bases: dict[Side, int]
    structures: tuple[StructureOutcome, ...]
    towers: tuple[TowerOutcome, ...]
    commanders: tuple[Tally, ...]


def outcome(state: State) -> Outcome:
    if state.winner is None or state.reason is None:
        raise InvalidBattle("The battle is not over.")
    counts = [name for name in Tally.model_fields if name != "commander"]
    return Outcome(
        winner=SIDES[state.winner],
        reason=state.reason,
        turns=state.turn,
        bases={side: max(0, health) for side, health in zip(SIDES, state.bases, strict=True)},
        structures=tuple(_structure(state, structure) for structure in state.structures()),
        towers=tuple(
            TowerOutcome(
                id=tower.setup.id,
                experience_gained=tower.damage_dealt,
                experience=tower.setup.experience + tower.damage_dealt,
                kills=tower.kills,
            )
            for tower in state.towers
        ),
        commanders=tuple(
            Tally(commander=commander.index, **{name: getattr(commander, name) for name in counts})
            for commander in state.commanders
        ),
    )


def _structure(state: State, structure: Structure) -> StructureOutcome:
    setup, rule = structure.setup, state.rules.structures[structure.setup.kind].capture
    captured = structure.captor is not None and structure.health > 0
    retaken = captured and setup.builder is not None and structure.holder == setup.builder
    return StructureOutcome(
        id=setup.id,
        health=structure.health,
        full_health=structure.full_health,
        destroyed=structure.destroyed_by is not None,
        destroyed_by=structure.destroyed_by,
        captured_by=structure.captor if captured else None,
        holder=structure.holder if captured else setup.holder,
        retaken=retaken,
        allow_upgrades=retaken or (captured and rule is not None and rule.allow_upgrades),
    )
