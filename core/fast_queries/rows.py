"""The few statements that every action runs. Building one through the ORM takes longer than running it."""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import datetime
from functools import cache
from itertools import chain
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.models import QuerySet

from core.fast_queries.cached_sql import cached_sql

M = TypeVar("M", bound=models.Model)

ROWS_AN_INSERT = 500
FEWEST_AS_JSON = 10


def read_rows(model: type[M], **key: int | Collection[int]) -> list[M]:
    """`list(model.objects.filter(**key).order_by("pk"))` for a key of plain ids, with its SQL built once."""
    columns, rows = _row_reader(model, tuple(key))
    return [model.from_db(DEFAULT_DB_ALIAS, columns, row) for row in rows(*key.values())]


def read_row(model: type[M], **key: int) -> M | None:
    return next(iter(read_rows(model, **key)), None)


def add_to_row(model: type[models.Model], key: Mapping[str, Any], column: str, amount: int) -> bool:
    """Add to a number, unless that would take it below zero. Returns whether there was such a row."""
    quote = connection.ops.quote_name
    table, number = quote(model._meta.db_table), quote(column)
    conditions = "".join(f" AND {quote(name)} = %s" for name in key)
    with connection.cursor() as cursor:
        sql = f"UPDATE {table} SET {number} = {number} + %s WHERE {number} >= %s{conditions}"
        cursor.execute(sql, [amount, -amount, *key.values()])
        return cursor.rowcount > 0


def add_to_rows(model: type[models.Model], ids: Collection[int], **amounts: int) -> None:
    changes, places = ", ".join(f'"{name}" = "{name}" + %s' for name in amounts), ", ".join(["%s"] * len(ids))
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {model._meta.db_table} SET {changes} WHERE id IN ({places})", [*amounts.values(), *ids])


def save_fields(row: models.Model, *names: str) -> None:
    """`row.save(update_fields=names)` for plain values."""
    meta = row._meta
    fields = [meta.get_field(name) for name in names]
    changes = ", ".join(f"{column} = %s" for column in _columns(fields))
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {meta.db_table} SET {changes} WHERE id = %s", [*_values([row], fields)[0], row.pk])
        if not cursor.rowcount:
            raise LookupError(f"There is no {meta.model_name} {row.pk} to save.")


def insert_rows(rows: Sequence[models.Model], *, unique: Sequence[str] = (), renew: Sequence[str] = ()) -> None:
    """`bulk_create` for rows of one model. A row that exists with the same `unique` fields gets the `renew` ones."""
    for start in range(0, len(rows), ROWS_AN_INSERT):
        batch = rows[start : start + ROWS_AN_INSERT]
        fields, tail = _insertion(model := type(batch[0]), tuple(unique), tuple(renew))
        sql, params = _insert_sql(model, [field.column for field in fields], _values(batch, fields))
        with connection.cursor() as cursor:
            cursor.execute(f"{sql} {tail}", params)
            for row, (pk,) in zip(batch, cursor.fetchall(), strict=True):
                row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


def insert_values(model: type[models.Model], columns: Sequence[str], rows: Sequence[tuple[Any, ...]]) -> None:
    """For rows whose ids nobody needs, as the database takes them. Making instances costs more than the insert."""
    for start in range(0, len(rows), ROWS_AN_INSERT):
        with connection.cursor() as cursor:
            cursor.execute(*_insert_sql(model, columns, rows[start : start + ROWS_AN_INSERT]))


def _insert_sql(
    model: type[models.Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]
) -> tuple[str, list[Any]]:
    """PostgreSQL gets many rows as one JSON document, since its driver is slow to quote thousands of values."""
    table, names = model._meta.db_table, ", ".join(f'"{column}"' for column in columns)
    if len(rows) >= FEWEST_AS_JSON and connection.vendor == "postgresql":
        document = json.dumps([dict(zip(columns, row, strict=True)) for row in rows], default=_as_json)
        source = f"SELECT {names} FROM json_populate_recordset(NULL::{table}, %s)"
        return f"INSERT INTO {table} ({names}) {source}", [document]
    places = f"({', '.join(['%s'] * len(columns))})"
    return f"INSERT INTO {table} ({names}) VALUES {', '.join([places] * len(rows))}", list(chain.from_iterable(rows))


def _as_json(value: Any) -> Any:
    """A time, or a JSON field's value in the driver's wrapper."""
    return value.isoformat() if isinstance(value, datetime) else value.obj


@cache
def _row_reader(model: type[models.Model], names: tuple[str, ...]) -> tuple[list[str], Callable[..., list[Any]]]:
    columns = [field.attname for field in model._meta.concrete_fields]

    @cached_sql
    def rows(*ids: int | Collection[int]) -> QuerySet[Any, Any]:
        return model._base_manager.filter(**dict(zip(names, ids, strict=True))).order_by("pk").values_list(*columns)

    return columns, rows


@cache
def _insertion(model: type[models.Model], unique: tuple[str, ...], renew: tuple[str, ...]) -> tuple[list[Any], str]:
    """The fields, and the SQL after the rows."""
    meta, tail = model._meta, "RETURNING id"
    fields = [field for field in meta.concrete_fields if not field.primary_key]
    if unique:
        key, renewed = (_columns([meta.get_field(name) for name in names]) for names in (unique, renew))
        changes = ", ".join(f"{column} = EXCLUDED.{column}" for column in renewed)
        tail = f"ON CONFLICT ({', '.join(key)}) DO UPDATE SET {changes} {tail}"
    return fields, tail


def _columns(fields: Sequence[Any]) -> list[str]:
    return [f'"{field.column}"' for field in fields]


def _values(rows: Sequence[models.Model], fields: Sequence[Any]) -> list[list[Any]]:
    database = connections[DEFAULT_DB_ALIAS]
    readers = [(field.attname, _stored_as_it_is(field), field.get_db_prep_save) for field in fields]
    return [
        [
            value if type(value := getattr(row, name)) in plain else prepare(value, database)
            for name, plain, prepare in readers
        ]
        for row in rows
    ]


def _stored_as_it_is(field: Any) -> tuple[type, ...]:
    """Asking the field to prepare each value takes longer than storing it."""
    return () if isinstance(field, models.JSONField) else (int, bool, str, type(None))
