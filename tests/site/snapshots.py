"""What the database holds, to show that something changed nothing."""

from django.apps import apps
from django.db import connection


def contents(*, season=None, without=(), named_in=None):
    """Every table's rows; or only those of one season, or only the tables that some SQL names."""
    tables = {}
    with connection.cursor() as cursor:
        for model in apps.get_models():
            columns = [field.column for field in model._meta.concrete_fields]
            if model._meta.proxy or model._meta.label in without or (season and "season_id" not in columns):
                continue
            if named_in is not None and model._meta.db_table not in named_in:
                continue
            where = f"WHERE season_id = {season.pk}" if season else ""
            cursor.execute(f'SELECT * FROM "{model._meta.db_table}" {where} ORDER BY 1')
            tables[model._meta.label] = cursor.fetchall()
    return tables


def changed_tables(before, after):
    return sorted(table for table in after if before[table] != after[table])
