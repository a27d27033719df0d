"""Taking a backup. It reads one snapshot and takes no lock, so play goes on."""

import os
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection
from django.http import FileResponse

from core import clock
from core.actions.snapshot import snapshot
from planetwars.backup import archive, rows, schema
from planetwars.backup.archive import BackupError, Manifest, Table
from planetwars.backup.rows import Advance

CHUNK_BYTES = 2**20


def save_backup(path: Path, advance: Advance = lambda rows: None) -> Manifest:
    """The file appears whole or not at all, and only its owner can read it."""
    try:
        target = path.resolve()
        _require_replaceable(target)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=f".{target.name}.") as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                manifest = _write(file, advance)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise BackupError(f"Cannot write {path}: {error.strerror}.") from None
    return manifest


def backup_response() -> FileResponse:
    """A download. Call it outside any transaction, and only for somebody who may know every secret of the site."""
    with ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile(dir=settings.HOME))
        manifest = _write(file, lambda rows: None)
        on_failure.pop_all()
    file.seek(0)
    name = f"planetwars-{manifest.created_at:%Y-%m-%d-%H%M}.zip"
    return FileResponse(file, as_attachment=True, filename=name, headers={"Cache-Control": "no-store"})


def _require_replaceable(target: Path) -> None:
    home = settings.HOME.resolve()
    database = Path(str(connection.settings_dict["NAME"])).name
    in_use = target.name.startswith((database + "-", "secret_key")) or target.name == database
    if (target.parent == home and (in_use or target.suffix == ".lock")) or _uploads() in target.parents:
        raise BackupError(f"{target} is among the site's own files. Choose another name.")
    if target.exists() and not (target.is_file() and _is_empty_or_a_backup(target)):
        raise BackupError(f"{target} exists and is not a backup. Choose another name.")


def _is_empty_or_a_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as file:
            return archive.MANIFEST in file.namelist()
    except zipfile.BadZipFile:
        return not path.stat().st_size


def _write(file: IO[bytes], advance: Advance) -> Manifest:
    with archive.Writer(file) as writer:
        with snapshot():
            created_at, migrations = clock.now(), _migrations()
            tables = [_add_table(writer, model, advance) for _, model in sorted(schema.present_models().items())]
        writer.add(archive.SECRET_KEY, [settings.SECRET_KEY.encode()])
        for upload in sorted(filter(Path.is_file, _uploads().rglob("*"))):
            _add_upload(writer, upload)
        manifest = Manifest(
            format=archive.FORMAT, created_at=created_at, migrations=migrations, tables=tables, sha256=writer.sha256
        )
        writer.writestr(archive.MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


def _migrations() -> list[schema.Key]:
    migrations = [key for key in schema.applied_migrations() if schema.is_switched_on(key[0])]
    if not migrations:
        raise BackupError(f"There is no site in the database {connection.settings_dict['NAME']}.")
    if unknown := schema.unknown_migrations(migrations):
        raise BackupError(f"A newer PlanetWars has migrated this database ({'.'.join(unknown[0])}). Back up with that.")
    return migrations


def _add_table(writer: archive.Writer, model: rows.Model, advance: Advance) -> Table:
    columns = list(rows.stored_fields(model))
    table = Table(name=model._meta.db_table, columns=columns, rows=0, last_id=rows.last_id(model))

    def chunks() -> Iterator[bytes]:
        for lines in rows.read_batches(model):
            table.rows += len(lines)
            advance(len(lines))
            yield "\n".join([*lines, ""]).encode()

    writer.add(table.entry, chunks())
    return table


def _add_upload(writer: archive.Writer, path: Path) -> None:
    try:
        file = path.open("rb")
    except FileNotFoundError:  # The site has deleted it meanwhile.
        return
    except OSError as error:
        raise BackupError(f"Cannot read {path}: {error.strerror}.") from None
    with file:
        entry = archive.UPLOADS + path.relative_to(_uploads()).as_posix()
        writer.add(entry, iter(partial(file.read, CHUNK_BYTES), b""))


def _uploads() -> Path:
    return Path(settings.MEDIA_ROOT).resolve()
