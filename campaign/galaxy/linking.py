"""Which of a generated galaxy's planets are linked: many ways inside a cluster, and few between two."""

from collections import Counter
from enum import IntEnum
from random import Random

from campaign.galaxy.geometry import clear_pairs
from campaign.galaxy.layout import Body

REACH = 2.4
MOST_LINKS_FOR_A_LOOP = 5


class Span(IntEnum):
    IN_SYSTEM = 0
    IN_CLUSTER = 1
    BETWEEN_CLUSTERS = 2


# The chance of a link that closes a loop, by how many links join the same two systems or clusters already.
LOOP_CHANCES = {Span.IN_CLUSTER: (0.9, 0.15), Span.BETWEEN_CLUSTERS: (0.9, 0.3)}
LOOP_CHANCE_IN_SYSTEM = 0.7


def link(bodies: list[Body], chance: Random) -> list[tuple[int, int]]:
    """Links by index that make one web with loops, and never cross."""
    reach = REACH
    while True:
        pairs = clear_pairs([body.place for body in bodies], reach)
        pairs.sort(key=lambda pair: (_border(bodies[pair[1]], bodies[pair[2]])[0], pair))
        tree, spare = spanning_tree(len(bodies), [(a, b) for _length, a, b in pairs])
        if len(tree) == len(bodies) - 1:
            return sorted(tree + _loops(bodies, tree, spare, chance))
        reach *= 1.5


def _border(a: Body, b: Body) -> tuple[Span, int, int]:
    """What a link between two bodies joins."""
    if a.cluster != b.cluster:
        return Span.BETWEEN_CLUSTERS, min(a.cluster, b.cluster), max(a.cluster, b.cluster)
    span = Span.IN_SYSTEM if a.system == b.system else Span.IN_CLUSTER
    return span, min(a.system, b.system), max(a.system, b.system)


def spanning_tree(count: int, pairs: list[tuple[int, int]]) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """Kruskal's method: the earliest pairs that join everything, and the pairs left over."""
    leaders = list(range(count))

    def leader(body: int) -> int:
        while leaders[body] != body:
            leaders[body] = leaders[leaders[body]]
            body = leaders[body]
        return body

    tree, spare = [], []
    for a, b in pairs:
        if leader(a) == leader(b):
            spare.append((a, b))
        else:
            leaders[leader(a)] = leader(b)
            tree.append((a, b))
    return tree, spare


def _loops(
    bodies: list[Body], tree: list[tuple[int, int]], spare: list[tuple[int, int]], chance: Random
) -> list[tuple[int, int]]:
    crossings = Counter(_border(bodies[a], bodies[b]) for a, b in tree)
    degrees = Counter(end for pair in tree for end in pair)
    loops = []
    for a, b in spare:
        border = _border(bodies[a], bodies[b])
        if max(degrees[a], degrees[b]) < MOST_LINKS_FOR_A_LOOP and chance.random() < _odds(
            border[0], crossings[border]
        ):
            loops.append((a, b))
            crossings[border] += 1
            degrees.update((a, b))
    return loops or spare[:1]


def _odds(span: Span, crossings: int) -> float:
    if span is Span.IN_SYSTEM:
        return LOOP_CHANCE_IN_SYSTEM
    chances = LOOP_CHANCES[span]
    return chances[crossings] if crossings < len(chances) else 0.0
