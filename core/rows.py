"""The few statements that every action runs. Building one through the ORM takes longer than running it."""

from collections.abc import Mapping
from functools import cache
from typing import TypeVar

from django.db import connection, models

M = TypeVar("M", bound=models.Model)


def read_row(model: type[M], **key: int) -> M | None:
    """`model.objects.filter(**key).first()` for a key of plain ids, with its SQL built once."""
    return next(iter(model._base_manager.raw(_select(model, tuple(key)), list(key.values()))), None)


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
def _select(model: type[models.Model], names: tuple[str, ...]) -> str:
    # Django sorts the keywords of one filter, so each gets its own.
    rows = model._base_manager.order_by()
    for name in names:
        rows = rows.filter(**{name: 1})
    return rows.query.sql_with_params()[0]
