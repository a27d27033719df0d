"""The tables as a list of migrations made them, which need not be as today's models have them."""

from collections.abc import Collection, Iterable

from django.apps import apps
from django.db import connection
from django.db.migrations import Migration
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState

from planetwars.backup.rows import Model

Key = tuple[str, str]


def applied_migrations() -> list[Key]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def unknown_migrations(keys: Iterable[Key]) -> list[Key]:
    """Those of a newer release, or of an app that is switched off."""
    on_disk = MigrationLoader(None).disk_migrations
    squashed = {tuple(key) for migration in on_disk.values() for key in migration.replaces}
    return [key for key in keys if key not in on_disk and key not in squashed]


def is_switched_on(app_label: str) -> bool:
    return app_label in apps.app_configs


def present_models() -> dict[str, Model]:
    """By table, with those of many-to-many fields."""
    state = ProjectState()
    for migration in _applied_in_order():
        migration.mutate_state(state, preserve=False)
    models = state.apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}


def make_empty_tables(migrations: Collection[Key]) -> None:
    """Inside a transaction: leave the database with the tables of these migrations, and no rows."""
    if set(migrations) != set(applied_migrations()):
        _rebuild(migrations)
    _for_each_table("DELETE FROM {}")  # What migrating added is in the backup too.


def _rebuild(migrations: Iterable[Key]) -> None:
    recorder = MigrationRecorder(connection)
    _for_each_table("DROP TABLE {} CASCADE" if connection.vendor == "postgresql" else "DROP TABLE {}")
    recorder.ensure_schema()
    recorder.flush()
    # Recording them first lets Django choose between a squashed migration and its parts.
    for app_label, name in migrations:
        recorder.record_applied(app_label, name)
    state = ProjectState()
    for migration in _applied_in_order():
        with connection.schema_editor() as editor:
            state = migration.apply(state, editor)
        connection.check_constraints()  # PostgreSQL alters no table that has checks pending.


def _applied_in_order() -> list[Migration]:
    loader = MigrationLoader(connection)
    graph = loader.graph
    keys = dict.fromkeys(key for leaf in graph.leaf_nodes() for key in graph.forwards_plan(leaf))
    return [graph.nodes[key] for key in keys if key in loader.applied_migrations]


def _for_each_table(statement: str) -> None:
    with connection.cursor() as cursor:
        for table in present_models():
            cursor.execute(statement.format(connection.ops.quote_name(table)))
