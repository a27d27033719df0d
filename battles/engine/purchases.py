"""What gold buys: units and upgrades."""

from typing import Literal, get_args

from battles.engine.errors import IllegalOrder
from battles.engine.setup import SIDES
from battles.engine.state import ATTACKER, Blueprint, Commander, Json, State, Unit
from core.ruleset.values import exact

Upgrade = Literal["income", "damage", "health"]
UPGRADES: tuple[Upgrade, ...] = get_args(Upgrade)


def home_field(state: State, side: int) -> int:
    return 0 if side == ATTACKER else state.setup.length - 1


def free_lanes(state: State, side: int) -> list[int]:
    home = home_field(state, side)
    return [lane for lane, cells in enumerate(state.board) if cells[home] is None]


def deployable(commander: Commander) -> list[Blueprint]:
    return [item for kind, item in commander.roster.items() if kind in commander.unlocked or kind in commander.supply]


def upgraded(state: State, commander: Commander, blueprint: Blueprint) -> tuple[int, int]:
    """The health, rounded down, and the damage, rounded up, of a unit deployed now."""
    health_percent, damage_percent = level_percents(state, commander)
    return blueprint.health * health_percent // 100, -(-blueprint.damage * damage_percent // 100)


def level_percents(state: State, commander: Commander) -> tuple[int, int]:
    """The percentages of their listed health and damage that new units have."""
    step = state.rules.upgrades.level_percent
    return 100 + step * commander.health_level, 100 + step * commander.damage_level


def upgrade_price(state: State, commander: Commander, upgrade: Upgrade) -> int:
    prices = state.rules.upgrades
    if upgrade == "income":
        numerator, denominator = exact(prices.income_price_factor).as_integer_ratio()
        return commander.income * numerator // denominator
    return prices.level_price * (1 + (commander.damage_level if upgrade == "damage" else commander.health_level))


def buy_upgrade(state: State, commander: Commander, upgrade: Upgrade) -> None:
    if state.is_swarm(commander):
        raise IllegalOrder("swarm_cannot_upgrade")
    _pay(commander, upgrade_price(state, commander, upgrade))
    if upgrade == "income":
        commander.income += state.rules.upgrades.income_step
    elif upgrade == "damage":
        commander.damage_level += 1
    else:
        commander.health_level += 1
    if state.happenings is not None:
        state.note("upgrade", commander=commander.index, upgrade=upgrade)


def deploy(state: State, commander: Commander, kind: str, lane: int) -> None:
    limited = kind not in commander.unlocked
    if limited and kind not in commander.supply:
        raise IllegalOrder("unit_locked", {"unit": kind})
    home = home_field(state, commander.side)
    if state.board[lane][home] is not None:
        raise IllegalOrder("field_occupied", {"lane": lane})
    blueprint = commander.roster[kind]
    _pay(commander, blueprint.cost)
    if limited:
        commander.supply[kind] -= 1
        if not commander.supply[kind]:
            del commander.supply[kind]
    health, damage = upgraded(state, commander, blueprint)
    side, owner, reach, speed = commander.side, commander.index, blueprint.range, blueprint.speed
    unit = Unit(state.new_id(), kind, side, owner, lane, home, health, health, damage, reach, speed)
    state.board[lane][home] = unit
    commander.deployed += 1
    if state.happenings is not None:
        state.note("deploy", unit=unit.id, piece=piece(state, unit))


def piece(state: State, unit: Unit) -> Json:
    """A unit as players see it. One that waits for its captor's choice is shown on the captor's side."""
    side = state.commanders[unit.owner].side
    return {
        "id": unit.id,
        "type": unit.kind,
        "side": SIDES[side],
        "commander": unit.owner,
        "lane": unit.lane,
        "field": unit.field,
        "health": unit.health,
        "full_health": unit.full_health,
        "damage": unit.damage,
        "range": unit.range,
        "speed": unit.speed,
        "slowed": unit.slowed,
        "captured": unit.captured,
        "pending": unit.side != side,
    }


def _pay(commander: Commander, price: int) -> None:
    if price > commander.gold:
        raise IllegalOrder("not_enough_gold", {"price": price, "gold": commander.gold})
    commander.gold -= price
    commander.gold_spent += price
