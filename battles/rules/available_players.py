"""The active players who have no battle yet, indexed so that filling a battle does not walk the whole room."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from battles.rules.balancer import Fighter


class AvailablePlayers:
    """Whatever it lists comes longest waiting first."""

    def __init__(self, active: Sequence[Fighter], kept: Mapping[int, set[int]]) -> None:
        self.free = {fighter.player: fighter for fighter in active}
        self.kept = dict(kept)
        self.place = {fighter.player: place for place, fighter in enumerate(active)}
        self._by_clan: dict[int | None, list[Fighter]] = defaultdict(list)
        for fighter in active:
            self._by_clan[fighter.clan].append(fighter)
        offering = (each for each in active if each.mercenary or each.clan is None)
        self._mercenaries = {each.player: each for each in offering if not each.is_hireling}
        self.hirelings = [each for each in active if each.is_hireling]

    def may_fight(self, player: int, planet: int) -> bool:
        return player in self.free and (player not in self.kept or planet in self.kept[player])

    def of_clans(self, clans: Iterable[int | None]) -> Iterator[Fighter]:
        queues = [self._by_clan[clan] for clan in set(clans) if clan is not None]
        return heapq.merge(*queues, key=lambda fighter: self.place[fighter.player])

    def mercenaries(self) -> Collection[Fighter]:
        """Those who offered to fight anywhere. For a clanless player, entering the room is that offer."""
        return self._mercenaries.values()

    def take(self, fighters: Iterable[Fighter]) -> None:
        for fighter in fighters:
            del self.free[fighter.player]
            self._mercenaries.pop(fighter.player, None)
            self.kept.pop(fighter.player, None)
