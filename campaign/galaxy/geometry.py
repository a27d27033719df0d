"""Points of the plane, as complex numbers."""

from collections import defaultdict
from collections.abc import Iterable


class Grid:
    """Points filed by square, to find those near a place without looking at all."""

    def __init__(self, reach: float, points: Iterable[complex] = ()) -> None:
        self.reach = reach
        self.points: list[complex] = []
        self._squares: dict[tuple[int, int], list[int]] = defaultdict(list)
        for point in points:
            self.add(point)

    def add(self, point: complex) -> None:
        self._squares[self._square(point)].append(len(self.points))
        self.points.append(point)

    def near(self, place: complex) -> list[tuple[float, int]]:
        """The distance and index of each point within reach."""
        column, row = self._square(place)
        return [
            (distance, index)
            for across in (column - 1, column, column + 1)
            for down in (row - 1, row, row + 1)
            for index in self._squares.get((across, down), ())
            if (distance := abs(self.points[index] - place)) < self.reach
        ]

    def _square(self, point: complex) -> tuple[int, int]:
        return int(point.real // self.reach), int(point.imag // self.reach)


def clear_pairs(points: list[complex], reach: float) -> list[tuple[float, int, int]]:
    """The pairs within reach, with their distance, whose circle holds no third point.

    This is the Gabriel graph: no two of its edges cross, none grazes a point, and it holds a shortest spanning tree.
    """
    grid = Grid(reach, points)
    pairs = []
    for a, start in enumerate(points):
        closer: list[complex] = []
        for distance, b in sorted(grid.near(start))[1:]:
            end = points[b]
            if a < b:
                centre, radius = (start + end) / 2, distance / 2
                if all(abs(third - centre) > radius for third in closer):
                    pairs.append((distance, a, b))
            closer.append(end)
    return pairs


def fitted(points: list[complex], margin: float) -> list[complex]:
    """The same shape, centred in the unit square."""
    low = complex(min(point.real for point in points), min(point.imag for point in points))
    high = complex(max(point.real for point in points), max(point.imag for point in points))
    scale = (1 - 2 * margin) / max((high - low).real, (high - low).imag)
    return [(point - (low + high) / 2) * scale + complex(0.5, 0.5) for point in points]
