"""A table's rows as lines of JSON that mean the same on either database. Only one batch is in memory at a time."""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.models.functions import Cast

Advance = Callable[[int], None]  # Is told how many more rows are done.
Model = type[models.Model]
Field = models.Field  # Not generic at run time.

BATCH = 500
# A JSON column travels as its text, which keeps JSON's null apart from SQL's.
_AS_THEY_ARE = (
    models.IntegerField,
    models.BooleanField,
    models.FloatField,
    models.CharField,
    models.TextField,
    models.JSONField,
)


def stored_fields(model: Model) -> dict[str, Field]:
    """By column."""
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    return {field.column: field for field in sorted(fields, key=lambda field: field.column)}


def read_batches(model: Model) -> Iterator[list[str]]:
    columns = [
        Cast(field.attname, models.TextField()) if isinstance(field, models.JSONField) else field.attname
        for field in stored_fields(model).values()
    ]
    rows = model._base_manager.order_by("pk").values_list(*columns).iterator(BATCH)
    return _batches(map(json.JSONEncoder(separators=(",", ":"), default=_as_text).encode, rows))


def insert_lines(model: Model, columns: list[str], lines: Iterable[bytes], advance: Advance) -> None:
    """Not through the ORM, which would stamp `auto_now` fields anew."""
    fields, quote = stored_fields(model), connection.ops.quote_name
    readers = [(index, read) for index, column in enumerate(columns) if (read := _reader(fields[column]))]
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        for batch in _batches(lines):
            rows = json.loads(b"[%b]" % b",".join(batch))
            for index, read in readers:
                for row in rows:
                    row[index] = None if row[index] is None else read(row[index])
            if connection.vendor == "postgresql":
                with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
            else:
                cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(columns))})", rows)
            advance(len(rows))


def last_id(model: Model) -> int | None:
    if not (field := model._meta.auto_field):
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            sequence = [connection.ops.quote_name(model._meta.db_table), field.column]
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", sequence)
        else:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        given_out = cursor.fetchone()[0]
    return max(given_out or 0, model._base_manager.aggregate(last=models.Max("pk"))["last"] or 0) or None


def set_last_id(model: Model, last: int | None) -> None:
    if not (last and (field := model._meta.auto_field)):
        return
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            sequence = [connection.ops.quote_name(table), field.column]
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [*sequence, last])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])


def _as_text(value: object) -> str:
    """Times, durations, decimals and UUIDs lose nothing as `str`, and their fields read that back."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _reader(field: Any) -> Callable[[Any], Any] | None:
    while field.is_relation:
        field = field.target_field
    if isinstance(field, _AS_THEY_ARE):
        return None
    if isinstance(field, models.BinaryField):
        return b64decode
    database = connections[DEFAULT_DB_ALIAS]  # The `connection` proxy would be looked up for every value.
    return lambda text: field.get_db_prep_save(field.to_python(text), database)


def _batches(items: Iterable[Any]) -> Iterator[list[Any]]:
    remaining = iter(items)
    while batch := list(islice(remaining, BATCH)):
        yield batch
