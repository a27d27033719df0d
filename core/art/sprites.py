"""Which symbol of which sheet in static/art/ pictures a thing. A ruleset's own keys get a stand-in."""

from typing import NamedTuple

EMBLEM_COUNT = 16
RANK_COUNT = 8

CHICKENS = ("hatchling", "spitter", "leaper", "brute", "queen")
UNITS = (*(f"{line}{tier}" for line in "abcdefgh" for tier in "123"), *CHICKENS)
STRUCTURES = (
    "wormhole",
    "stabilizer",
    "mine",
    "ship_factory",
    "fleet_command",
    "jump_gate",
    "defences",
    "technology",
    "artefact",
    "ruin",
    "attacker_base",
    "defender_base",
)
TOWERS = ("autocannon", "railgun", "laser", "arc_coil", "mortar", "stasis_spire")
DEITIES = ("vorrath", "ilune", "keth")
# For each kind of symbol, the keys that are drawn and the stand-in for all others. Scripts get this from the page.
DRAWN = {"unit": (UNITS, "b1"), "tower": (TOWERS, "autocannon"), "structure": (STRUCTURES, "technology")}


class Sprite(NamedTuple):
    sheet: str
    symbol: str


def icon(name: str) -> Sprite:
    return Sprite("icons", f"icon-{name}")


def emblem(index: int | None) -> Sprite:
    return Sprite("emblems", "emblem-neutral" if index is None else f"emblem-{index % EMBLEM_COUNT}")


def rank(number: int) -> Sprite:
    return Sprite("emblems", f"rank-{min(max(number, 1), RANK_COUNT)}")


def unit(key: str) -> Sprite:
    return Sprite("units", _symbol("unit", key))


def structure(type_key: str) -> Sprite:
    tower = type_key.removeprefix("tower_")
    return Sprite("structures", _symbol("structure" if tower == type_key else "tower", tower))


def deity(key: str) -> Sprite:
    return Sprite("structures", f"deity-{key}") if key in DEITIES else structure("artefact")


def _symbol(kind: str, key: str) -> str:
    drawn, stand_in = DRAWN[kind]
    return f"{kind}-{key if key in drawn else stand_in}"
