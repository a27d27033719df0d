"""The influence that an owned planet casts along its links."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple


class Source(NamedTuple):
    owner: int
    points: int


def doubled_strength(first_percent: int | None, second_percent: int | None) -> int:
    """Twice a link's strength in percent, which keeps the mean of its wormholes whole. None is a destroyed one."""
    return 0 if first_percent is None or second_percent is None else first_percent + second_percent


def cast_shadow(
    links: Iterable[tuple[int, int]], wormholes: Mapping[int, int], sources: Mapping[int, Source]
) -> Counter[tuple[int, int]]:
    """Shadow by planet and player, from the working wormholes' percentages and the owners' real influence."""
    shadow: Counter[tuple[int, int]] = Counter()
    for a, b in links:
        strength = doubled_strength(wormholes.get(a), wormholes.get(b))
        for origin, target in ((a, b), (b, a)):
            if (source := sources.get(origin)) and (points := source.points * strength // 200):
                shadow[target, source.owner] += points
    return shadow
