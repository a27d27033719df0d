"""`GET galaxy/` on 500 planets beside a bare DRF view, from one web process."""

import statistics

from benchmarks.support.history import analyse
from benchmarks.support.measuring import at_least
from benchmarks.support.population import MIDDLING, populate
from benchmarks.support.sites import Site, Visitor
from tests.support.world import under_gate

ROUNDS, BATCH = 15, 100
LEAST_RATIO = 0.5
GALAXY = "/api/v1/galaxy/"
KINDS = {"bare": ("/bare/", "gzip"), "gzipped": (GALAXY, "gzip"), "plain": (GALAXY, "identity")}


def main() -> bool:
    site = Site()
    populate(MIDDLING)
    analyse()
    seconds: dict[str, list[float]] = {kind: [] for kind in KINDS}
    rebuilds = []
    with site.web() as web:
        visitor = Visitor(web)
        for _ in range(ROUNDS):
            under_gate(lambda season: None)
            rebuilds.append(fetch(visitor, "gzipped"))
            for kind, rounds in seconds.items():
                rounds.append(sum(fetch(visitor, kind) for _ in range(BATCH)))
    print(f"{MIDDLING}; median of {ROUNDS} rounds of {BATCH}")
    for kind, rounds in seconds.items():
        print(f"{kind:>8}: {BATCH / statistics.median(rounds):5.0f} a second")
    print(f"The first request after an action builds the answer anew, in {statistics.median(rebuilds) * 1000:.0f} ms.")
    bare = seconds.pop("bare")
    ratios = {kind: statistics.median(map(float.__truediv__, bare, rounds)) for kind, rounds in seconds.items()}
    verdicts = [at_least(f"{kind}, of the bare rate", ratio, LEAST_RATIO) for kind, ratio in ratios.items()]
    return all(verdicts)


def fetch(visitor: Visitor, kind: str) -> float:
    address, encoding = KINDS[kind]
    status, seconds = visitor.get(address, **{"Accept-Encoding": encoding})
    if status != 200:
        raise RuntimeError(f"{address} answered {status}.")
    return seconds
