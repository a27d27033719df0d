"""What players and spectators may see: everything but the seed and the dice."""

from collections.abc import Sequence
from typing import Any

from battles.engine.capture import captures_of, doctrine_keeps, unit_rule
from battles.engine.opening import full_bases
from battles.engine.orders import carry_out, commander_at, recording
from battles.engine.purchases import UPGRADES, deployable, free_lanes, piece, upgrade_price, upgraded
from battles.engine.raiding import RAID_MODES
from battles.engine.setup import SIDES
from battles.engine.state import Blueprint, Capture, Commander, Json, State, Structure, Tower
from battles.engine.swarm import swarm_view
from battles.engine.turn import end_turn_of, waiting
from core.ruleset.tower_stats import SHOT


def classic_view(state: State) -> Json:
    """The state as battle scripts give it. A side's gold and income are its commanders' together."""
    sides: Json = {
        name: {
            "base": state.bases[side],
            "gold": sum(commander.gold for commander in state.teams[side]),
            "income": sum(commander.income for commander in state.teams[side]),
        }
        for side, name in enumerate(SIDES)
    }
    units = [
        [unit.lane, unit.field, state.commanders[unit.owner].setup.side, unit.kind, unit.health, unit.damage]
        for unit in state.units()
    ]
    return {**sides, "units": units}


def view(state: State) -> Json:
    return {
        **classic_view(state),
        "lanes": state.setup.lanes,
        "length": state.setup.length,
        "turn": state.turn,
        "turn_limit": state.rules.turn_limit,
        "to_move": None if state.over else SIDES[state.side],
        "waiting": waiting(state),
        "winner": None if state.winner is None else SIDES[state.winner],
        "reason": state.reason,
        "full_bases": dict(zip(SIDES, full_bases(state.rules, state.setup), strict=True)),
        "commanders": [_commander(state, commander) for commander in state.commanders],
        "pieces": [piece(state, unit) for unit in state.units()],
        "structures": [_structure(structure) for structure in state.structures()],
        "towers": [_tower(tower) for tower in state.towers],
        "captures": [_capture(state, capture) for capture in state.captures],
        "swarm": swarm_view(state) if state.setup.chickens else None,
    }


def options(state: State, commander: int) -> Json:
    """A commander's shop, with prices, whether or not it is their turn."""
    seat = commander_at(state, commander)
    prices = {} if state.is_swarm(seat) else {upgrade: upgrade_price(state, seat, upgrade) for upgrade in UPGRADES}
    return {
        "commander": commander,
        "to_move": commander in waiting(state),
        "gold": seat.gold,
        "free_lanes": free_lanes(state, seat.side),
        "units": [_offer(state, seat, blueprint) for blueprint in deployable(seat)],
        "upgrades": {name: {"price": price, "affordable": price <= seat.gold} for name, price in prices.items()},
        "raid": seat.raid,
        "captures": [_capture(state, capture) for capture in captures_of(state, seat)],
    }


def legal_orders(state: State, commander: int) -> list[Json]:
    """Every single order that would be accepted now and would change something."""
    shop, seat = options(state, commander), state.commanders[commander]
    resign: list[Json] = [] if state.over else [{"resign": not seat.resigning}]
    if not shop["to_move"]:
        return resign
    affordable = [offer["type"] for offer in shop["units"] if offer["affordable"]]
    return [
        *({"deploy": kind, "lane": lane} for kind in affordable for lane in shop["free_lanes"]),
        *({"upgrade": name} for name, offer in shop["upgrades"].items() if offer["affordable"]),
        *({"raid": mode} for mode in RAID_MODES if mode != seat.raid),
        *({choice: capture["id"]} for capture in shop["captures"] for choice in ("keep", "raze")),
        *resign,
    ]


def preview(state: State, commander: int | None = None, orders: Sequence[Any] = ()) -> Json:
    """What ending the side's turn would do, after `commander`'s further `orders`. The battle is not changed.

    It is played without the dice, so only certain criticals and captures happen in it; a `kill` or `destroy`
    carries the `capture_chance` that the real turn will have.
    """
    trial = state.blind_copy()
    happenings: list[Json] = []
    with recording(trial, happenings):
        if commander is not None and orders:
            carry_out(trial, commander, orders, end_turn=False)
        for index in waiting(trial):
            end_turn_of(trial, trial.commanders[index])
    return {"happenings": happenings, "state": view(trial)}


def _offer(state: State, commander: Commander, blueprint: Blueprint) -> Json:
    health, damage = upgraded(state, commander, blueprint)
    return {
        "type": blueprint.kind,
        "price": blueprint.cost,
        "affordable": blueprint.cost <= commander.gold,
        "health": health,
        "damage": damage,
        "range": blueprint.range,
        "speed": blueprint.speed,
        "supply": commander.supply.get(blueprint.kind),
    }


def _commander(state: State, commander: Commander) -> Json:
    return {
        "index": commander.index,
        "side": commander.setup.side,
        "swarm": state.is_swarm(commander),
        "gold": commander.gold,
        "income": commander.income,
        "damage_level": commander.damage_level,
        "health_level": commander.health_level,
        "raid": commander.raid,
        "supply": dict(commander.supply),
        "done": commander.done,
        "resigning": commander.resigning,
    }


def _structure(structure: Structure) -> Json:
    setup = structure.setup
    return {
        "id": setup.id,
        "type": setup.kind,
        "lane": setup.site.lane,
        "field": setup.site.field,
        "level": setup.level,
        "unit": setup.unit,
        "health": structure.health,
        "full_health": structure.full_health,
        "holder": structure.holder,
        "builder": setup.builder,
        "captured_by": structure.captor,
        "pending": structure.pending,
    }


def _tower(tower: Tower) -> Json:
    setup, stats = tower.setup, tower.stats
    return {
        "id": setup.id,
        "type": setup.kind,
        "lane": setup.site.lane,
        "field": setup.site.field,
        "level": stats.level,
        "range": stats.range,
        "attack_speed": stats.attack_speed,
        "charge": tower.charge / SHOT,
        "damage": dict(stats.damage),
        "penetration": dict(stats.penetration),
        "critical_chance": stats.critical_chance,
        "critical_multiplier": float(stats.critical_multiplier),
        "abilities": list(stats.abilities),
        "damage_dealt": tower.damage_dealt,
    }


def _capture(state: State, capture: Capture) -> Json:
    if capture.target == "unit":
        unit = state.board[capture.lane][capture.field]
        assert unit is not None
        target_id, kind, rule, unlocks = unit.id, unit.kind, unit_rule(state, unit), None
    else:
        setup = state.sites[capture.lane][capture.field].setup
        target_id, kind, rule, unlocks = setup.id, setup.kind, state.rules.structures[setup.kind].capture, setup.unit
    assert rule is not None
    return {
        "id": capture.id,
        "commander": capture.commander,
        "target": capture.target,
        "target_id": target_id,
        "type": kind,
        "lane": capture.lane,
        "field": capture.field,
        "price": capture.price,
        "retaken": capture.retaken,
        "upkeep": rule.upkeep,
        "unit": unlocks,
        "supply": rule.supply,
        "doctrine_keeps": doctrine_keeps(state, capture),
    }
