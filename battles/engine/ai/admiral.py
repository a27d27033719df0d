"""The admiral: tries plans for this turn by playing each one on, with veterans in every seat.

Its work is bounded by the ruleset's counts and not by a clock, so a battle is the same on a slow machine.
It searches on copies without the seed, and tries a different doctrine on the enemy in each future, as it cannot
see the real one.
"""

from collections.abc import Iterator
from itertools import islice

from battles.engine.ai.lane_summary import summarise_lanes
from battles.engine.ai.pilot import Pilot
from battles.engine.ai.swarm import play_swarm
from battles.engine.ai.veteran import play_veteran
from battles.engine.orders import carry_out
from battles.engine.purchases import UPGRADES, deployable, upgrade_price
from battles.engine.state import Commander, Json, State
from battles.engine.turn import end_turn_of
from core.ruleset.doctrines import STYLES, Weights

Plan = list[Json]


def play_admiral(pilot: Pilot) -> None:
    plans = list(islice(_distinct(_plans(pilot)), pilot.state.rules.ai.admiral.plans))
    for order in _best(pilot, plans) if len(plans) > 1 else plans[0]:
        pilot.order(order)


def _best(pilot: Pilot, plans: list[Plan]) -> Plan:
    """All plans meet the same futures, so luck favours none. The first stands unless another is clearly better."""
    search = pilot.state.rules.ai.admiral
    first, *others = (int(pilot.whim() * 2**24) ** 2 // 2 + int(pilot.whim() * 2**24) for _ in range(search.futures))
    scores = [_play_on(pilot, plan, first) for plan in plans]
    finalists = [0, *sorted(range(1, len(plans)), key=lambda number: -scores[number])[: search.finalists]]
    for number in finalists:
        scores[number] += sum(_play_on(pilot, plans[number], future) for future in others)
    scores[0] += search.conviction * search.futures * pilot.commander.income
    return plans[max(finalists, key=lambda number: scores[number])]


def _plans(pilot: Pilot) -> Iterator[Plan]:
    """Its first thought and each doctrine's, then waiting, then single purchases that a veteran might overlook."""
    state, commander = pilot.state, pilot.commander
    for weights in (state.rules.ai.admiral, *(state.rules.doctrines[style] for style in STYLES)):
        trial = state.blind_copy()
        veteran = Pilot(trial, trial.commanders[commander.index])
        play_veteran(veteran, weights)
        yield veteran.orders
    yield []
    for upgrade in UPGRADES:
        if upgrade_price(state, commander, upgrade) <= commander.gold:
            yield [{"upgrade": upgrade}]
    affordable = [unit for unit in deployable(commander) if unit.cost <= commander.gold]
    deployments = [
        (pilot.whim() + bool(summary.foes), unit.kind, summary.lane)
        for summary in summarise_lanes(state, commander.side)
        if summary.free and (summary.foes or summary.covered)
        for unit in affordable
    ]
    for _, kind, lane in sorted(deployments, reverse=True):
        yield [{"deploy": kind, "lane": lane}]


def _distinct(plans: Iterator[Plan]) -> Iterator[Plan]:
    seen: list[Plan] = []
    for plan in plans:
        if plan not in seen:
            seen.append(plan)
            yield plan


def _play_on(pilot: Pilot, plan: Plan, future: int) -> float:
    """A plan's worth in gold, in one future. The enemy's real whims are as hidden from it as the dice."""
    state, side = pilot.state, pilot.commander.side
    search, enemy = state.rules.ai.admiral, state.rules.doctrines[STYLES[future % len(STYLES)]]
    trial = state.blind_copy()
    trial.whim = future
    carry_out(trial, pilot.commander.index, plan, end_turn=True)
    # A turn of a team takes longer to play, so it sees fewer of them.
    horizon = state.turn + search.horizon * 4 // (2 + len(state.commanders))
    while trial.winner is None and trial.turn < horizon:
        for commander in [seat for seat in trial.teams[trial.side] if not seat.done]:
            _play_seat(trial, commander, search if commander.side == side else enemy)
    base_point = search.base_worth * pilot.commander.income / state.rules.base_health
    worth = _assets(trial, side, base_point) - _assets(trial, 1 - side, base_point)
    if trial.winner is not None:
        # Worth two of a duel's bases more, and more the sooner it comes.
        verdict = base_point * state.rules.base_health * (2 + (horizon - trial.turn) / search.horizon)
        worth += verdict if trial.winner == side else -verdict
    return worth


def _play_seat(trial: State, commander: Commander, weights: Weights) -> None:
    if trial.is_swarm(commander):
        play_swarm(Pilot(trial, commander))
    else:
        play_veteran(Pilot(trial, commander), weights)
    end_turn_of(trial, commander)


def _assets(state: State, side: int, base_point: float) -> float:
    """A side's gold and base, with its upgrades and what is left of its units at about their price."""
    prices = state.rules.upgrades
    worth = base_point * max(0, state.bases[side])
    for commander in state.teams[side]:
        worth += commander.gold
        worth += prices.income_price_factor * commander.income**2 / (2 * prices.income_step)
        for level in (commander.damage_level, commander.health_level):
            worth += prices.level_price * level * (level + 1) / 2
    for unit in state.units():
        if unit.side == side and (type_ := state.rules.units.get(unit.kind)):
            worth += type_.cost * unit.health / unit.full_health
    return worth
