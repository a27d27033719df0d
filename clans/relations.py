"""How clans stand to each other, as plain values. A clan of None, such as a mercenary's, has no treaties."""

from collections import defaultdict
from collections.abc import Iterable, Set

_NOBODY: Set[int] = frozenset()


class Relations:
    def __init__(self, treaties_in_force: Iterable[tuple[int, int, str]] = ()) -> None:
        self._others: dict[tuple[int | None, str], set[int]] = defaultdict(set)
        for first, second, kind in treaties_in_force:
            self._others[first, kind].add(second)
            self._others[second, kind].add(first)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Relations) and self._others == other._others

    def allies(self, clan: int | None) -> Set[int]:
        return self._others.get((clan, "alliance"), _NOBODY)

    def partners(self, clan: int | None) -> Set[int]:
        """Those under a ceasefire or an alliance."""
        return self._others.get((clan, "ceasefire"), _NOBODY) | self.allies(clan)

    def research_partners(self, clan: int | None) -> Set[int]:
        return self._others.get((clan, "research"), _NOBODY)

    def enemies(self, clan: int | None) -> Set[int]:
        """Those at war with the clan."""
        return self._others.get((clan, "war"), _NOBODY)

    def friendly(self, clan: int | None, other: int | None) -> bool:
        """The same clan, or partners."""
        return clan is not None and (clan == other or other in self.partners(clan))
