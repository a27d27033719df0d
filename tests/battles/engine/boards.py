"""Battles drawn as text. `| . b1 . B1:30 . |` is a lane: small letters attack, capitals defend, `:30` is health."""

from battles.engine import CommanderSetup, Setup, play, start, waiting
from battles.engine.state import ATTACKER, DEFENDER, NOBODY, Unit
from core.ruleset import merged, standard
from core.ruleset.battle import BattleRules

RULES = standard().battle


def rules_with(**changes) -> BattleRules:
    return merged({"battle": changes}).battle


CLASSIC = rules_with(capture=False)


def board(*lanes, rules=CLASSIC, attacker=None, defender=None, to_move=ATTACKER, seed=0, **setup):
    """`attacker` and `defender` are fields of the two commanders' set-ups."""
    rows = [lane.strip("| ").split() for lane in lanes]
    commanders = [
        CommanderSetup(side="attacker", **(attacker or {})),
        CommanderSetup(side="defender", **(defender or {})),
    ]
    state = start(rules, Setup(lanes=len(rows), length=len(rows[0]), commanders=commanders, **setup), seed)
    state.side = to_move
    for lane, row in enumerate(rows):
        for field, cell in enumerate(row):
            if cell != ".":
                put(state, lane, field, cell)
    return state


def put(state, lane, field, cell):
    name, _, health = cell.partition(":")
    side, type_ = DEFENDER if name[0].isupper() else ATTACKER, state.fighter(name.lower())
    stats = (int(health or type_.health), type_.health, type_.damage, type_.range, type_.speed)
    state.board[lane][field] = Unit(state.new_id(), name.lower(), side, side, lane, field, *stats)


def drawn(state):
    """The lanes as `board` reads them; `?` marks a unit whose captor has yet to choose."""
    lanes = ["| " + " ".join(_cell(unit) for unit in cells) + " |" for cells in state.board]
    return lanes[0] if len(lanes) == 1 else lanes


def _cell(unit):
    if unit is None:
        return "."
    name = {ATTACKER: unit.kind, DEFENDER: unit.kind.upper(), NOBODY: f"?{unit.kind}"}[unit.side]
    return name if unit.health == unit.full_health else f"{name}:{unit.health}"


def end_turn(state, times=1, happenings=None):
    for _ in range(times):
        for commander in waiting(state):
            play(state, commander, [], end_turn=True, happenings=happenings)
    return state


def happened(state, kind):
    """End the turn, and return what happened of one kind."""
    happenings = []
    end_turn(state, happenings=happenings)
    return [happening for happening in happenings if happening["kind"] == kind]


def at(lane, field, kind="mine", **more):
    """A structure's or a tower's set-up, whose id is ten times its lane plus its field."""
    return {"id": lane * 10 + field, "kind": kind, "site": {"lane": lane, "field": field}, **more}
