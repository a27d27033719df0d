"""The influence that a planet casts along its links."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from campaign.rules.control import NEUTRAL, Stake, decide_control


class Source(NamedTuple):
    owner: int
    points: int


def caster(real: list[Stake], militia: int) -> Source | None:
    """Whoever would own the planet on real influence alone; of equals, the older.

    Neither shadow nor the present owner has a say, so no shadow can move another and control cannot loop.
    """

    def by_age(pk: int) -> tuple[int, int]:
        return 0, pk

    owner = decide_control(real, militia=militia, incumbent=NEUTRAL, clan_order=by_age, player_order=by_age).owner
    return next((Source(stake.player, stake.total) for stake in real if stake.player == owner), None)


def doubled_strength(first_percent: int | None, second_percent: int | None) -> int:
    """Twice a link's strength in percent, which keeps the mean of its wormholes whole. None is a destroyed one."""
    return 0 if first_percent is None or second_percent is None else first_percent + second_percent


def cast_shadow(
    links: Iterable[tuple[int, int]], wormholes: Mapping[int, int], sources: Mapping[int, Source]
) -> Counter[tuple[int, int]]:
    """Shadow by planet and player, from the working wormholes' percentages and the casters' real influence."""
    shadow: Counter[tuple[int, int]] = Counter()
    for a, b in links:
        strength = doubled_strength(wormholes.get(a), wormholes.get(b))
        for origin, target in ((a, b), (b, a)):
            if (source := sources.get(origin)) and (points := source.points * strength // 200):
                shadow[target, source.owner] += points
    return shadow
