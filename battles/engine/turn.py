"""The end of a turn, and the end of the battle."""

from battles.engine.capture import decide_by_doctrine, maintain_captured_units
from battles.engine.lanes import fight_lane
from battles.engine.setup import SIDES
from battles.engine.siege import lay_siege
from battles.engine.state import ATTACKER, DEFENDER, Commander, Reason, State
from battles.engine.swarm import hatch
from battles.engine.towers import fire_towers


def waiting(state: State) -> list[int]:
    """The commanders who have yet to end this turn."""
    return [] if state.over else [commander.index for commander in state.teams[state.side] if not commander.done]


def end_turn_of(state: State, commander: Commander) -> None:
    """The side's turn is played out once all its commanders have ended theirs."""
    if state.captures:
        decide_by_doctrine(state, commander)
    commander.done = True
    for mate in state.teams[commander.side]:
        if not mate.done:
            return
    _play_out(state)


def vote_to_resign(state: State, commander: Commander, resigning: bool) -> None:
    team, player = state.teams[commander.side], commander.setup.player
    for mate in team:
        if mate is commander or (player is not None and mate.setup.player == player):
            mate.resigning = resigning
    state.note("resign", commander=commander.index, resigning=resigning)
    voters = [mate for mate in team if mate.setup.player is not None] or team
    if all(voter.resigning for voter in voters):
        _finish(state, 1 - commander.side, "resigned")


def _play_out(state: State) -> None:
    side = state.side
    for commander in state.teams[side]:
        commander.gold += commander.income
        commander.done = False
        if state.happenings is not None and commander.income:
            state.note("income", commander=commander.index, gold=commander.income)
    if state.pays_upkeep:
        maintain_captured_units(state)
    if state.towers and side == DEFENDER:
        fire_towers(state)
    for lane, cells in enumerate(state.board):
        if any(cells):
            fight_lane(state, lane)
            if state.rules.siege_damage:
                lay_siege(state, lane)

    if state.bases[1 - side] <= 0:
        _finish(state, side, "base_destroyed")
    elif state.queen_killed:
        _finish(state, ATTACKER, "queen_killed")
    elif state.turn + 1 >= state.rules.turn_limit:
        _finish(state, ATTACKER if state.bases[ATTACKER] > state.bases[DEFENDER] else DEFENDER, "turn_limit")
    state.turn += 1
    state.side = 1 - side
    if side == ATTACKER and state.setup.chickens and not state.over:
        hatch(state)


def _finish(state: State, winner: int, reason: Reason) -> None:
    for commander in state.commanders:
        decide_by_doctrine(state, commander)
    state.winner, state.reason = winner, reason
    state.note("end", winner=SIDES[winner], reason=reason)
