"""Each route makes the number of queries in `query_counts.txt`, in a small world and in one ten times its size.

After a change that is meant to alter them:

    REFRESH_QUERY_COUNTS=1 python3 manage.py test tests/site/test_query_counts.py
"""

import os
from collections import Counter
from pathlib import Path

import pytest

from campaign.models import Planet
from clans.models import Player
from core.models import Event
from tests.site import rights
from tests.site.browsers import Browsers, was_let_in
from tests.site.crowd import add_crowd
from tests.site.scene import passing_scene

pytestmark = pytest.mark.standalone

TABLE = Path(__file__).with_name("query_counts.txt")
REFRESH = bool(os.environ.get("REFRESH_QUERY_COUNTS"))
SMALL = {"clans": 1, "members": 2, "planets": 1}
LARGE = {"clans": 12, "members": 12, "planets": 7}


def read_table():
    """A line is a request, with a count for each of its rows in `rights.py`."""
    lines = [line.split(": ") for line in TABLE.read_text().splitlines()]
    return {(request, place): int(count) for request, counts in lines for place, count in enumerate(counts.split())}


def write_table(counts):
    lines = {}
    for (request, _), count in counts.items():
        lines[request] = f"{lines.get(request, f'{request}:')} {count}"
    TABLE.write_text("".join(f"{lines[request]}\n" for request in sorted(lines, key=lambda it: it.split()[::-1])))


def queries_of(row, browsers):
    with browsers.trying_as((row.twin or row).usual_role) as client:
        response = row.send(client)
        response.getvalue()  # A download queries as it is read.
    assert was_let_in(response) or not row.who or row.name == "healthz", row.request
    return list(browsers.queries)


def count_queries(size, expected):
    """The world's size, and each row's queries. A surprise is tried again, as a process remembers some first reads."""
    with passing_scene(more_planets=size["clans"] * size["planets"]) as scene:
        add_crowd(scene, **size)
        browsers, places, queries = Browsers(scene), Counter(), {}
        for row in rights.table(scene):
            key = row.request, places[row.request]
            places[row.request] += 1
            queries[key] = queries_of(row, browsers)
            if len(queries[key]) != expected.get(key):
                queries[key] = queries_of(row, browsers)
        return [model.objects.count() for model in (Planet, Player, Event)], queries


def test_each_route_makes_its_pinned_queries_whatever_the_size(time):
    pinned = read_table()
    few, small = count_queries(SMALL, {} if REFRESH else pinned)
    counts = {key: len(queries) for key, queries in small.items()}
    if REFRESH:
        write_table(pinned := counts)
    many, large = count_queries(LARGE, counts)

    assert all(more >= 10 * less for less, more in zip(few, many, strict=True)), (few, many)
    grown = [
        f"{key[0]}: {counts[key]} -> {len(queries)}, {(Counter(queries) - Counter(small[key])).most_common(1)!s:.400}"
        for key, queries in large.items()
        if len(queries) != counts[key]
    ]
    assert not grown, "\n".join(grown)
    changed = [
        f"{key[0]}: {pinned.get(key)} -> {counts.get(key)}"
        for key in counts | pinned
        if counts.get(key) != pinned.get(key)
    ]
    assert not changed, "\n".join([*changed, __doc__])
