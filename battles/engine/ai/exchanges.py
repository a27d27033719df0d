"""How a fight between two units is likely to go, at a fraction of the cost of playing it."""

from dataclasses import dataclass


@dataclass(slots=True)
class Foe:
    """An enemy as the next unit down its lane will find it."""

    # Empty for one that is only expected.
    kind: str
    health: int
    damage: int
    range: int = 1
    speed: int = 1
    # What the guns behind it add to each of its blows.
    support: int = 0


def blows_landed(blows_taken: int, reach: int, speed: int, foe: Foe, cover: float) -> float:
    """How often a unit strikes before it falls, if it falls to the foe's `blows_taken`-th blow."""
    if reach == 1:
        # Against a gun it is shot at on the way in, and then strikes twice for each shot.
        return blows_taken if foe.range == 1 else 2 * (blows_taken + (1 - foe.range) // speed) + 1
    if foe.range == 1:
        return cover - (1 - reach) // foe.speed + blows_taken / 2
    return cover + blows_taken + reach - foe.range
