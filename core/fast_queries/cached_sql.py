"""Queries that run so often that their SQL is built only once. The ORM takes longer to build one than to run it."""

from collections.abc import Callable, Collection
from functools import cache, wraps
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

    @cache
    def compiled(vendor: str, sizes: tuple[int | None, ...]) -> tuple[list[str], list[Any], dict[int, Any]]:
        """The SQL around its parameters. A collection has one stand-in, so that its size needs no new SQL."""
        numbered = enumerate(sizes, _FIRST_STAND_IN)
        arguments: Any = [stand_in if size is None else [stand_in] * size for stand_in, size in numbered]
        compiler = build(*arguments).query.get_compiler(DEFAULT_DB_ALIAS)  # type: ignore[call-arg]
        sql, params = compiler.as_sql()
        return sql.split("%s"), list(params), compiler.get_converters([column for column, _, _ in compiler.select])

    @wraps(build)
    def rows(*arguments: Any) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        sizes = tuple(min(1, len(argument)) if isinstance(argument, Collection) else None for argument in arguments)
        try:
            (sql, *pieces), params, converters = compiled(connection.vendor, sizes)
        except EmptyResultSet:
            return []
        values: list[Any] = []
        for param, piece in zip(params, pieces, strict=True):
            place = param - _FIRST_STAND_IN if isinstance(param, int) else -1
            given = [param] if place < 0 else arguments[place] if sizes[place] else [arguments[place]]
            sql += ", ".join(["%s"] * len(given)) + piece
            values.extend(given)
        with connection.cursor() as cursor:
            cursor.execute(sql, values)
            found = cursor.fetchall()
        return [_converted(row, converters, connection) for row in found] if converters else found

    return rows  # type: ignore[return-value]


def _converted(row: tuple[Any, ...], converters: dict[int, Any], connection: Any) -> tuple[Any, ...]:
    values = list(row)
    for place, (functions, expression) in converters.items():
        for convert in functions:
            values[place] = convert(values[place], expression, connection)
    return tuple(values)
