"""The file: a ZIP archive whose manifest names and checksums everything else in it."""

import hashlib
import lzma
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path, PureWindowsPath
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.core.management import CommandError
from pydantic import BaseModel

FORMAT = 1
MANIFEST = "planetwars-backup.json"
SECRET_KEY = "secret_key"
UPLOADS = "uploads/"
ZIP_START = b"PK\x03\x04"
MOST_MANIFEST_BYTES = 64 * 2**20

# A flipped bit can make an entry claim to be encrypted, or packed by any other method.
_DAMAGE = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, KeyError, OSError, RuntimeError, ValueError)


class BackupError(CommandError):
    """Something that the operator can put right."""


class Table(BaseModel):
    name: str
    columns: list[str]
    rows: int
    last_id: int | None  # The highest ever given out, so that the id of a deleted row is not used again.

    @property
    def entry(self) -> str:
        return f"tables/{self.name}.jsonl"


class _AnyManifest(BaseModel):
    format: int


class Manifest(_AnyManifest):
    created_at: datetime
    migrations: list[tuple[str, str]]
    tables: list[Table]
    sha256: dict[str, str]

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables)

    @property
    def uploads(self) -> list[str]:
        return [entry for entry in self.sha256 if entry.startswith(UPLOADS)]


class Writer(ZipFile):
    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file, "w", ZIP_DEFLATED, compresslevel=3)
        self.sha256: dict[str, str] = {}

    def add(self, entry: str, chunks: Iterable[bytes]) -> None:
        digest = hashlib.sha256()
        with self.open(entry, "w", force_zip64=True) as file:
            for chunk in chunks:
                digest.update(chunk)
                file.write(chunk)
        self.sha256[entry] = digest.hexdigest()


@contextmanager
def open_verified(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Every byte of the contents has been checked by the time this yields."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise BackupError(f"Cannot read {path}: {error.strerror}.") from None
    with file:
        if file.read(len(ZIP_START)) != ZIP_START:
            raise BackupError(f"{path} is not a PlanetWars backup.")
        try:
            archive = ZipFile(file)
            manifest = _read_manifest(archive, path)
            _verify(archive, manifest)
        except _DAMAGE as error:
            cause = "its end is missing" if "not a zip file" in str(error) else str(error).partition("\n")[0]
            raise BackupError(f"{path} is damaged or cut short ({cause}).") from None
        yield archive, manifest


def _read_manifest(archive: ZipFile, path: Path) -> Manifest:
    if MANIFEST not in archive.namelist():
        raise BackupError(f"{path} is damaged, or not a PlanetWars backup: it has no {MANIFEST}.")
    with archive.open(MANIFEST) as file:
        text = file.read(MOST_MANIFEST_BYTES)
    if (found := _AnyManifest.model_validate_json(text).format) > FORMAT:
        raise BackupError(
            f"{path} was made by a newer PlanetWars: it has format {found}, and this one reads up to {FORMAT}. "
            "Upgrade, then restore."
        )
    return Manifest.model_validate_json(text)


def _verify(archive: ZipFile, manifest: Manifest) -> None:
    for entry in {SECRET_KEY, *(table.entry for table in manifest.tables), *manifest.sha256}:
        with archive.open(entry) as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != manifest.sha256[entry]:  # type: ignore[call-overload]
                raise ValueError(f"{entry} does not match its checksum")
    for entry in manifest.uploads:
        place = PureWindowsPath(entry.removeprefix(UPLOADS))  # Knows both kinds of slash, and drives.
        if place.anchor or ".." in place.parts or not place.parts:
            raise ValueError(f"{entry} lies outside the uploads")
