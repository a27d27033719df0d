"""Walking the web of links."""

from collections import defaultdict, deque
from collections.abc import Iterable


class Web:
    def __init__(self, links: Iterable[tuple[int, int]]) -> None:
        self.neighbours: dict[int, list[int]] = defaultdict(list)
        for a, b in links:
            self.neighbours[a].append(b)
            self.neighbours[b].append(a)

    def hops_from(self, start: int) -> dict[int, int]:
        """How many links away each planet is that can be reached."""
        hops = {start: 0}
        queue = deque([start])
        while queue:
            planet = queue.popleft()
            for neighbour in self.neighbours[planet]:
                if neighbour not in hops:
                    hops[neighbour] = hops[planet] + 1
                    queue.append(neighbour)
        return hops

    def islands(self, planets: Iterable[int]) -> list[list[int]]:
        """The groups of planets that are joined, largest first."""
        seen: set[int] = set()
        groups = []
        for planet in planets:
            if planet not in seen:
                groups.append(sorted(self.hops_from(planet)))
                seen.update(groups[-1])
        return sorted(groups, key=len, reverse=True)

    def far_apart(self, planets: list[int], count: int) -> list[int]:
        """So many of these joined planets, each as many links as can be from those before it."""
        chosen: list[int] = []
        away = self.hops_from(planets[0])
        while len(chosen) < count:
            chosen.append(max(planets, key=away.__getitem__))
            hops = self.hops_from(chosen[-1])
            away = {planet: min(away[planet], hops[planet]) for planet in planets} if chosen[1:] else hops
        return chosen
