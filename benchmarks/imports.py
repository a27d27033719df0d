"""Importing a roster and a galaxy table of 5,000 rows, beside a tenth of that. Their time must grow linearly.

    .venv/bin/python -m benchmarks.imports [ROWS]

It works in a scratch database, and takes back each import. Times are this process's CPU time, the best of three.
"""

import os
import sys
import time
from collections.abc import Callable
from functools import partial

import django

ROWS = 5000
RUNS = 3
FACTIONS = 8
MOST_GROWTH = 1.5  # Of the time for one row.
GALAXY_COLUMNS = (("name", "x", "y", "links"), ("name", "x", "y"), ("name", "links"), ("name",))


def main(rows: int) -> bool:
    from django.test.utils import setup_databases, teardown_databases

    from core.actions import jobs

    jobs.send_to_workers(False)
    cases: dict[str, Callable[[int], Callable[[], object]]] = {"roster": roster_import}
    cases |= {f"galaxy with {', '.join(columns)}": partial(galaxy_import, columns) for columns in GALAXY_COLUMNS}
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=[])
    try:
        growths = []
        for name, prepare in cases.items():
            imports = prepare(rows // 10), prepare(rows)
            small, large = map(min, zip(*([seconds(work) for work in imports] for _ in range(RUNS)), strict=True))
            growths.append(large / small / 10)
            print(f"{name}: {large:.2f} s for {rows} rows, {small:.2f} s for a tenth; for each row {growths[-1]:.2f}")
    finally:
        teardown_databases(databases, verbosity=0)
    holds = max(growths) <= MOST_GROWTH
    print(f"The target, at most {MOST_GROWTH}, {'holds' if holds else 'is missed'}.")
    return holds


def seconds(work: Callable[[], object]) -> float:
    from django.db import transaction

    with transaction.atomic():
        started = time.process_time()
        work()
        taken = time.process_time() - started
        transaction.set_rollback(True)
    return taken


def roster_import(rows: int) -> Callable[[], object]:
    from organiser.roster.importing import import_roster, link_rows
    from organiser.roster.planning import plan_roster

    lines = (f"player{n},Faction {n % FACTIONS},player{n}@example.org,Commander {n}" for n in range(rows))
    data = "\n".join(["name,clan,email,game_name", *lines]).encode()
    return lambda: list(link_rows(import_roster(plan=plan_roster(data))))


def galaxy_import(columns: tuple[str, ...], rows: int) -> Callable[[], object]:
    from campaign.galaxy import generate_galaxy
    from campaign.galaxy.web import Web
    from core.ruleset import standard
    from seasons.creation import create_planned_season
    from seasons.plans import plan_season

    model = generate_galaxy(planets=rows, seed=1, rules=standard())
    web, lines = Web(model.links), [",".join(columns)]
    for planet in model.planets:
        links = ";".join(f"P{other}" for other in web.neighbours[planet.id])
        cells = {"name": f"P{planet.id}", "x": f"{planet.x * 8000:.1f}", "y": f"{planet.y * 8000:.1f}", "links": links}
        lines.append(",".join(cells[column] for column in columns))
    data = "\n".join(lines).encode()
    return lambda: create_planned_season(plan=plan_season(galaxy_file=data, seed=1))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else ROWS))
