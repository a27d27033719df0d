"""`python -m benchmarks` lists the benchmarks; with names, or `all`, it runs them. Status 1 is a missed target."""

import argparse
import signal
import subprocess
import sys
from importlib import import_module

from benchmarks.support.services import django_on_services

PRODUCTION = {
    "full_house": "a turn on 5,000 planets with 1,000 tabs open, beside the first release with none",
    "galaxy": "GET galaxy/ on 500 planets, beside a bare view",
    "orders": "orders that trade, beside a bare transaction",
    "growth": "a battle's cost with ten times the planets and players",
    "ageing": "turn 400 beside turn 40",
    "workers": "two workers beside one, on a backlog of battles",
    "sockets": "news for 1,000 sockets, and an idle socket",
    "tabs": "pages and orders while 1,000 tabs watch 5 orders a second and a turn, beside a quiet site",
    "pages": "every page of a large site beside a small one's, and memory",
    "queries": "the gate, a page and the turn with `core.fast_queries`, beside the ORM",
    "gate": "how long a large site holds the gate, and the ceiling that sets",
}
STANDALONE = {
    "engine": "the battle engine and its AI",
    "turns": "turns on SQLite, beside the bare engine",
    "full_house_on_sqlite": "the same as `full_house`, in one process on SQLite",
    "tabs_on_sqlite": "the same as `tabs`, in one process on SQLite",
    "imports": "a roster and a galaxy table of 5,000 rows, beside a tenth of that",
    "map": "the map's frame rate and weight, in Chromium",
    "phone": "a phone's first and second visit on slow 4G, beside the first release",
    "map_picture": "the map as a picture at 5,000 planets, beside 60",
    "first_battle": "how often a guest wins the battle that the demo suggests",
    "startup": "the demo's start and memory",
}
ALL = PRODUCTION | STANDALONE


def main() -> int:
    listing = "\n".join(f"  {name:<22}{summary}" for name, summary in ALL.items())
    parser = argparse.ArgumentParser(
        "python -m benchmarks", epilog=f"benchmarks:\n{listing}", formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="a benchmark, or `all`")
    names = parser.parse_args().names
    if unknown := set(names) - {*ALL, "all"}:
        parser.error(f"There is no benchmark {min(unknown)!r}. Choose from: {', '.join(ALL)}, all.")
    if not names:
        parser.print_help()
        return 0
    names = list(ALL) if "all" in names else names
    if len(names) == 1:
        return run(names[0])
    missed = []
    for name in names:
        print(f"\n== {name}", flush=True)
        if subprocess.call([sys.executable, "-m", "benchmarks", name]):
            missed.append(name)
    print(f"\nMissed: {', '.join(missed)}." if missed else "\nEvery target holds.")
    return int(bool(missed))


def run(name: str) -> int:
    if name in STANDALONE:
        return subprocess.call([sys.executable, "-m", f"benchmarks.{name}"])
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # So that the servers are stopped.
    with django_on_services():
        return int(not import_module(f"benchmarks.production.{name}").main())


if __name__ == "__main__":
    sys.exit(main())
