"""Points of the plane, as complex numbers."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

MIDDLE = complex(0.5, 0.5)
LEAF_POINTS = 12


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


def nearest_points(points: list[complex], count: int) -> list[list[int]]:
    """For each point the indices of the nearest others, nearest first. A k-d tree, which suits any spread."""
    axes = [point.real for point in points], [point.imag for point in points]

    def split(indices: list[int]) -> Any:
        if len(indices) <= LEAF_POINTS:
            return indices
        axis = max(axes, key=lambda values: max(own := [values[index] for index in indices]) - min(own))
        indices, half = sorted(indices, key=axis.__getitem__), len(indices) // 2
        return axis, axis[indices[half]], split(indices[:half]), split(indices[half:])

    def search(node: Any, index: int, best: list[tuple[float, int]]) -> list[tuple[float, int]]:
        if isinstance(node, list):
            found = ((abs(points[other] - points[index]), other) for other in node if other != index)
            return sorted([*best, *found])[:count]
        axis, cut, below, above = node
        near, far = (below, above) if axis[index] < cut else (above, below)
        best = search(near, index, best)
        return search(far, index, best) if len(best) < count or abs(axis[index] - cut) < best[-1][0] else best

    tree = split(list(range(len(points))))
    return [[other for _distance, other in search(tree, index, [])] for index in range(len(points))]


@dataclass(frozen=True)
class Fit:
    """Moves and scales points, keeping their shape."""

    centre: complex = MIDDLE
    scale: float = 1.0

    @classmethod
    def around(cls, points: list[complex], margin: float) -> "Fit":
        """The one that centres these points in the unit square."""
        low, high = corners(points)
        return cls((low + high) / 2, (1 - 2 * margin) / (max((high - low).real, (high - low).imag) or 1))

    def __call__(self, point: complex) -> complex:
        return (point - self.centre) * self.scale + MIDDLE


def corners(points: list[complex]) -> tuple[complex, complex]:
    """The top left and the bottom right of the box around the points."""
    across, down = [point.real for point in points], [point.imag for point in points]
    return complex(min(across), min(down)), complex(max(across), max(down))


def fitted(points: list[complex], margin: float) -> list[complex]:
    """The same shape, centred in the unit square."""
    return list(map(Fit.around(points, margin), points))
