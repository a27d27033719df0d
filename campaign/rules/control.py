"""Who controls a planet, and who owns it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

# Sorts those who tie: fewer planets first, then the older.
TieBreak = Callable[[int], tuple[int, int]]


class Stake(NamedTuple):
    player: int
    clan: int | None
    total: int


class Control(NamedTuple):
    clan: int | None
    owner: int | None


NEUTRAL = Control(None, None)


def clan_totals(stakes: Iterable[Stake]) -> Counter[int]:
    """Mercenaries' influence counts for no clan."""
    totals: Counter[int] = Counter()
    for stake in stakes:
        if stake.clan is not None and stake.total:
            totals[stake.clan] += stake.total
    return totals


def decide_control(
    stakes: list[Stake], *, militia: int, incumbent: Control, clan_order: TieBreak, player_order: TieBreak
) -> Control:
    totals = clan_totals(stakes)
    if max(totals.values(), default=0) <= militia:
        return NEUTRAL
    clan = _highest(totals, incumbent.clan, clan_order)
    members = {stake.player: stake.total for stake in stakes if stake.clan == clan}
    return Control(clan, _highest(members, incumbent.owner, player_order))


def lead(totals: Mapping[int, int]) -> tuple[int | None, int]:
    """The clan with the highest total, and by how much it leads the runner-up. Nobody leads a tie."""
    ranked = sorted(totals.items(), key=lambda item: -item[1])
    margin = ranked[0][1] - (ranked[1][1] if len(ranked) > 1 else 0) if ranked else 0
    return (ranked[0][0], margin) if margin else (None, 0)


def points_to_take(totals: Mapping[int, int], clan: int | None, *, militia: int) -> int:
    """The influence that the clan must add to pass both the militia and every rival."""
    to_beat = max([militia, *(total for other, total in totals.items() if other != clan)])
    return max(0, to_beat + 1 - (totals.get(clan, 0) if clan is not None else 0))


def _highest(totals: Mapping[int, int], incumbent: int | None, order: TieBreak) -> int:
    most = max(totals.values())
    tied = [candidate for candidate, total in totals.items() if total == most]
    if incumbent is not None and incumbent in tied:
        return incumbent
    return tied[0] if len(tied) == 1 else min(tied, key=order)
