"""What `core.fast_queries` is for: the gate, a page and a turn with it, and with the ORM in its place."""

import logging
import statistics
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from timeit import repeat
from typing import Any
from unittest.mock import patch

from django.db.models import F
from django.test import Client

from benchmarks.production.gate import holds
from benchmarks.support.history import analyse
from benchmarks.support.measuring import at_least
from benchmarks.support.population import MIDDLING, populate
from benchmarks.support.sites import Site
from clans.models import Player
from core.actions.jobs import run_due_jobs
from core.fast_queries import cached_sql, rows
from planetwars.settings.environment import PACKAGES
from seasons.turns import run_turn_now
from tests.support.world import under_gate

ROUNDS = 4
LEAST_GAIN = 1.1


def main() -> bool:
    Site()
    logging.disable(logging.INFO)  # A line for each request would bury the results.
    populate(MIDDLING)
    analyse()
    (browser := Client(headers={"Host": "127.0.0.1"})).force_login(Player.objects.get(pk=1))
    assert browser.get("/inbox/").status_code == 200
    seconds: dict[tuple[str, str], list[float]] = defaultdict(list)
    for way in ("fast", "orm") * ROUNDS:
        with through_the_orm() if way == "orm" else nullcontext():
            seconds["the gate alone", way] += holds(lambda: [under_gate(lambda season: None) for _ in range(100)])
            seconds["a short page with its bars", way] += repeat(lambda: browser.get("/inbox/"), number=1, repeat=20)
            battles = holds(run_turn_now) + holds(run_due_jobs)
            seconds["a turn with its results, for each battle", way].append(statistics.mean(battles))
    verdicts = []
    for label in dict.fromkeys(label for label, _ in seconds):
        fast, orm = (statistics.median(seconds[label, way]) * 1000 for way in ("fast", "orm"))
        verdicts.append(at_least(f"{label}: {orm:.1f} ms through the ORM against {fast:.1f}", orm / fast, LEAST_GAIN))
    return all(verdicts)


@contextmanager
def through_the_orm() -> Iterator[None]:
    with ExitStack() as patches:
        for module in [module for name, module in sys.modules.items() if name.partition(".")[0] in PACKAGES]:
            for name, value in list(vars(module).items()):
                if stand_in := _stand_in(value):
                    patches.enter_context(patch.object(module, name, stand_in))
        yield


def _stand_in(value: Any) -> Callable[..., Any] | None:
    if type(value) is not type(main):
        return None
    if value.__code__.co_filename == cached_sql.__file__ and hasattr(value, "__wrapped__"):
        return lambda *ids: list(value.__wrapped__(*ids))
    return {
        rows.read_rows: lambda model, **key: list(model.objects.filter(**key).order_by("pk")),
        rows.save_fields: lambda row, *names: row.save(update_fields=names),
        rows.add_to_row: _add_to_row,
        rows.insert_rows: _insert_rows,
    }.get(value)


def _add_to_row(model: Any, key: Mapping[str, Any], column: str, amount: int) -> bool:
    return bool(model.objects.filter(**key, **{f"{column}__gte": -amount}).update(**{column: F(column) + amount}))


def _insert_rows(new: Sequence[Any], *, unique: Sequence[str] = (), renew: Sequence[str] = ()) -> None:
    if new:
        type(new[0]).objects.bulk_create(new, update_conflicts=bool(unique), unique_fields=unique, update_fields=renew)
