"""The few statements that every action runs. Building one through the ORM takes longer than running it."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar

from django.db import connection, models
from django.db.models import QuerySet

from core.prepared import prepared

M = TypeVar("M", bound=models.Model)


def read_row(model: type[M], **key: int) -> M | None:
    """`model.objects.filter(**key).first()` for a key of plain ids, with its SQL built once."""
    columns, rows = _row_reader(model, tuple(key))
    return next((model.from_db(connection.alias, columns, row) for row in rows(*key.values())), None)


def add_to_row(model: type[models.Model], key: Mapping[str, int | None], column: str, amount: int) -> bool:
    """Add to a number, unless that would take it below zero. Returns whether there was such a row."""
    quote = connection.ops.quote_name
    table, number = quote(model._meta.db_table), quote(column)
    conditions = "".join(f" AND {quote(name)} = %s" for name in key)
    with connection.cursor() as cursor:
        sql = f"UPDATE {table} SET {number} = {number} + %s WHERE {number} >= %s{conditions}"
        cursor.execute(sql, [amount, -amount, *key.values()])
        return cursor.rowcount > 0


@cache
def _row_reader(model: type[models.Model], names: tuple[str, ...]) -> tuple[list[str], Callable[..., list[Any]]]:
    columns = [field.attname for field in model._meta.concrete_fields]

    @prepared
    def rows(*ids: int) -> QuerySet[Any, Any]:
        return model._base_manager.filter(**dict(zip(names, ids, strict=True))).order_by().values_list(*columns)

    return columns, rows
