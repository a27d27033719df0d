"""Queries that run so often that their SQL is built only once. The ORM takes longer to build one than to run it."""

from collections.abc import Callable, Collection
from functools import lru_cache, wraps
from itertools import count, islice
from typing import Any, ParamSpec

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet

P = ParamSpec("P")

# While the SQL is built, numbers from here up stand in for the ids.
_FIRST_STAND_IN = 2_000_000_000


def cached_sql(build: Callable[P, QuerySet[Any, Any]]) -> Callable[P, list[Any]]:
    """Make a function that builds a `values_list` query return its rows, as tuples.

    Its arguments are positional ids or collections of ids, which it may only pass on to filters. It reads nothing else
    that changes, such as the clock.
    """

    @lru_cache(maxsize=128)
    def compiled(vendor: str, sizes: tuple[int | None, ...]) -> tuple[str, list[Any], dict[int, int], dict[int, Any]]:
        stand_ins = count(_FIRST_STAND_IN)
        arguments: Any = [next(stand_ins) if size is None else list(islice(stand_ins, size)) for size in sizes]
        compiler = build(*arguments).query.get_compiler(DEFAULT_DB_ALIAS)  # type: ignore[call-arg]
        sql, params = compiler.as_sql()
        slots: dict[int, int] = {
            place: param - _FIRST_STAND_IN
            for place, param in enumerate(params)
            if isinstance(param, int) and param >= _FIRST_STAND_IN
        }
        return sql, list(params), slots, compiler.get_converters([column for column, _, _ in compiler.select])

    @wraps(build)
    def rows(*arguments: Any) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        sizes = tuple(len(argument) if isinstance(argument, Collection) else None for argument in arguments)
        ids = [pk for it, size in zip(arguments, sizes, strict=True) for pk in ([it] if size is None else it)]
        try:
            sql, params, slots, converters = compiled(connection.vendor, sizes)
        except EmptyResultSet:
            return []
        with connection.cursor() as cursor:
            cursor.execute(sql, [ids[slots[place]] if place in slots else it for place, it in enumerate(params)])
            found = cursor.fetchall()
        return [_converted(row, converters, connection) for row in found] if converters else found

    return rows  # type: ignore[return-value]


def _converted(row: tuple[Any, ...], converters: dict[int, Any], connection: Any) -> tuple[Any, ...]:
    values = list(row)
    for place, (functions, expression) in converters.items():
        for convert in functions:
            values[place] = convert(values[place], expression, connection)
    return tuple(values)
