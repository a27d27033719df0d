"""Restoring a backup: its tables are rebuilt as they were and filled in one transaction, then migrated forward."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction

from clans.models import Player
from core.models import Season
from core.processes.locks import LockTaken, migration_lock, server_lock
from core.processes.site_setup import prepare_home, write_secret_key
from planetwars.backup import archive, rows, schema
from planetwars.backup.archive import BackupError, Manifest
from planetwars.backup.rows import Advance

DISCORD_APPS = {"account", "socialaccount"}


def restore_backup(path: Path, advance: Advance = lambda rows: None) -> tuple[Manifest, str]:
    """Returns what the backup held, and its secret key."""
    with archive.open_verified(path) as (contents, manifest):
        _require_known_migrations(manifest, path)
        key = contents.read(archive.SECRET_KEY).decode()
        if connection.vendor != "sqlite" or settings.HOME.exists():
            _require_empty_site()  # Before even a lock file is written. Only the answer under the locks is final.
        prepare_home()
        with _no_server(), migration_lock():
            _require_empty_site()
            # SQLite changes tables only with its foreign keys off, and cannot turn them off inside a transaction.
            with ExitStack() as on_failure, connection.constraint_checks_disabled():
                with transaction.atomic():
                    schema.make_empty_tables(manifest.migrations)
                    _fill_tables(contents, manifest, advance)
                    _place_files(contents, manifest, key, on_failure)
                on_failure.pop_all()
    cache.clear()  # Its keys hold the world's revision, which has just gone back.
    call_command("migrate", interactive=False, verbosity=0)
    return manifest, key


def _require_known_migrations(manifest: Manifest, path: Path) -> None:
    unknown = schema.unknown_migrations(manifest.migrations)
    if newer := [key for key in unknown if key[0] not in DISCORD_APPS or schema.is_switched_on(key[0])]:
        raise BackupError(
            f"{path} was made by a newer PlanetWars, with the migration {'.'.join(newer[0])}. Upgrade, then restore."
        )
    if unknown:
        raise BackupError(f"{path} holds Discord sign-ins. Set DISCORD_CLIENT_ID and DISCORD_CLIENT_SECRET to restore.")


@contextmanager
def _no_server() -> Iterator[None]:
    if connection.vendor == "postgresql":  # Its servers may be on any machine.
        with connection.cursor() as cursor:
            cursor.execute(  # Autovacuum has no user.
                "SELECT count(*) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid <> pg_backend_pid() AND usename IS NOT NULL"
            )
            if cursor.fetchone()[0]:
                raise BackupError("A server or another program is connected to the database. Stop it first.")
    try:
        with server_lock(wait_seconds=0):
            yield
    except LockTaken:
        raise BackupError(f"A PlanetWars server is using {settings.HOME}. Stop it first.") from None


def _require_empty_site() -> None:
    """A site that has only been started counts as empty: all that matters belongs to a player or a season."""
    advice = "Restore into an empty one: set PLANETWARS_HOME or DATABASE_URL."
    tables = connection.introspection.table_names()
    for model in (Player, Season):
        if model._meta.db_table in tables and model._base_manager.exists():
            raise BackupError(f"This site already has data ({model._meta.verbose_name_plural}). {advice}")
    if any(map(Path.is_file, Path(settings.MEDIA_ROOT).rglob("*"))):
        raise BackupError(f"This site already has data (uploads). {advice}")
    if unknown := schema.unknown_migrations(schema.applied_migrations()):
        raise BackupError(f"This database has tables that are unknown here (of {'.'.join(unknown[0])}). {advice}")


def _fill_tables(contents: ZipFile, manifest: Manifest, advance: Advance) -> None:
    models = schema.present_models()
    expected = {name: set(rows.stored_fields(model)) for name, model in models.items()}
    found = {table.name: set(table.columns) for table in manifest.tables}
    if odd := sorted(name for name in {*expected, *found} if expected.get(name) != found.get(name)):
        raise BackupError(f"The backup is from another build of PlanetWars: its table {odd[0]} differs.")
    try:
        for table in manifest.tables:
            place = f"a row of {table.name}"
            with contents.open(table.entry) as lines:
                rows.insert_lines(models[table.name], table.columns, lines, advance)
            rows.set_last_id(models[table.name], table.last_id)
        place = "a reference"
        connection.check_constraints()
    except (DatabaseError, ValidationError, ValueError, TypeError, LookupError, OverflowError) as error:
        raise BackupError(f"The database does not accept {place}: {error}") from None


def _place_files(contents: ZipFile, manifest: Manifest, key: str, on_failure: ExitStack) -> None:
    try:
        for entry in manifest.uploads:
            target = Path(settings.MEDIA_ROOT, entry.removeprefix(archive.UPLOADS))
            target.parent.mkdir(parents=True, exist_ok=True)
            with contents.open(entry) as source, target.open("xb") as file:
                on_failure.callback(target.unlink)
                shutil.copyfileobj(source, file)
        if settings.SECRET_KEY_FILE:
            on_failure.callback(write_secret_key, settings.SECRET_KEY_FILE, settings.SECRET_KEY)
            write_secret_key(settings.SECRET_KEY_FILE, key)
    except OSError as error:
        raise BackupError(f"Cannot write {error.filename or settings.HOME}: {error.strerror}.") from None
