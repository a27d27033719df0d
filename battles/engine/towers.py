"""The towers' fire, at the start of the defenders' attack phase."""

from battles.engine.casualties import kill
from battles.engine.state import ATTACKER, State, Tower, Unit
from core.ruleset.maps import board_distance
from core.ruleset.tower_stats import SHOT
from core.ruleset.towers import Ability


def fire_towers(state: State) -> None:
    exposed = [unit for unit in state.units() if unit.side == ATTACKER and unit.field != 0]
    for unit in exposed:
        unit.slowed = 0
    for tower in state.towers:
        site, reach = tower.setup.site, tower.stats.range
        target = _nearest(exposed, site.lane, site.field, reach)
        if target is not None:
            tower.charge += tower.stats.charge_rate
        while target is not None and tower.charge >= SHOT:
            tower.charge -= SHOT
            _shoot(state, tower, target, exposed)
            target = _nearest(exposed, site.lane, site.field, reach)
        if target is None:
            tower.charge = 0


def _distance(unit: Unit, lane: int, field: int) -> int:
    return board_distance(unit.lane - lane, unit.field - field)


def _nearest(units: list[Unit], lane: int, field: int, reach: int) -> Unit | None:
    """The nearest within reach, then the furthest advanced, then the one in the lowest lane."""
    near = [unit for unit in units if _distance(unit, lane, field) <= reach]
    if len(near) < 2:
        return near[0] if near else None
    return min(near, key=lambda unit: (_distance(unit, lane, field), -unit.field, unit.lane))


def _shoot(state: State, tower: Tower, target: Unit, exposed: list[Unit]) -> None:
    chance = tower.stats.critical_chance
    critical = chance > 0 and state.roll(100) <= chance
    share = tower.stats.critical_multiplier.as_integer_ratio() if critical else (1, 1)
    abilities = [state.rules.abilities[key] for key in tower.stats.abilities]
    _hit(state, tower, target, share, critical, None, exposed)
    for ability in abilities:
        if ability.effect == "splash":
            for unit in _splashed(ability, target, exposed):
                _hit(state, tower, unit, _part(share, ability), critical, "splash", exposed)
        elif ability.effect == "chain":
            part = share
            for unit in _chained(ability, target, exposed):
                part = _part(part, ability)
                _hit(state, tower, unit, part, critical, "chain", exposed)
    # Only after all damage, which spreads from where the target stood.
    for ability in abilities if target.health > 0 else ():
        if ability.effect == "slow":
            target.slowed = max(target.slowed, ability.reach)
            state.note("slow", tower=tower.setup.id, unit=target.id, lane=target.lane, field=target.field)
        elif ability.effect == "knockback":
            _knock_back(state, tower, target, ability.reach)


def _part(share: tuple[int, int], ability: Ability) -> tuple[int, int]:
    return share[0] * ability.percent, share[1] * 100


def _splashed(ability: Ability, target: Unit, exposed: list[Unit]) -> list[Unit]:
    return [u for u in exposed if u is not target and _distance(u, target.lane, target.field) <= ability.reach]


def _chained(ability: Ability, target: Unit, exposed: list[Unit]) -> list[Unit]:
    chain = [target]
    for _ in range(ability.jumps):
        fresh = [unit for unit in exposed if unit not in chain]
        if (unit := _nearest(fresh, chain[-1].lane, chain[-1].field, ability.reach)) is None:
            break
        chain.append(unit)
    return chain[1:]


def _hit(
    state: State,
    tower: Tower,
    unit: Unit,
    share: tuple[int, int],
    critical: bool,
    effect: str | None,
    exposed: list[Unit],
) -> None:
    """Deal `share` (a numerator and a denominator) of the tower's damage, rounded down once."""
    resistance, penetration = state.fighter(unit.kind).resistance, tower.stats.penetration
    ten_thousandths = sum(
        amount * (100 * 100 - resistance.get(type_, 0) * (100 - penetration.get(type_, 0)))
        for type_, amount in tower.stats.damage.items()
    )
    damage = ten_thousandths * share[0] // (100 * 100 * share[1])
    tower.damage_dealt += min(damage, unit.health)
    unit.health -= damage
    if state.happenings is not None:
        state.note(
            "tower_shot",
            tower=tower.setup.id,
            unit=unit.id,
            lane=unit.lane,
            field=unit.field,
            damage=damage,
            health=max(0, unit.health),
            critical=critical,
            effect=effect,
        )
    if unit.health <= 0:
        tower.kills += 1
        exposed.remove(unit)
        kill(state, unit, None)


def _knock_back(state: State, tower: Tower, unit: Unit, reach: int) -> None:
    """Never onto the base field, where it would be safe and block its side's deployment."""
    cells, origin = state.board[unit.lane], unit.field
    while origin - unit.field < reach and unit.field > 1 and cells[unit.field - 1] is None:
        unit.field -= 1
    if unit.field != origin:
        cells[origin], cells[unit.field] = None, unit
        state.note("knockback", tower=tower.setup.id, unit=unit.id, lane=unit.lane, origin=origin, field=unit.field)
