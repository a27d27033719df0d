"""The limits on a file, and reading one without passing them."""

from pathlib import Path
from typing import IO

from django.core.files import File
from django.utils.translation import gettext as _

from core.files.errors import FileError

MEGABYTE = 1024 * 1024
MAX_BYTES = 10 * MEGABYTE
MAX_DEPTH = 32
# Well above what the largest galaxy or a whole ruleset holds. They bound the time that reading a file can take.
MAX_JSON_VALUES = 1_000_000
MAX_XML_ELEMENTS = 400_000
MAX_TOML_VALUES = 100_000


def require_size(data: bytes) -> bytes:
    if len(data) > MAX_BYTES:
        raise FileError(_("the file is larger than the limit of %(limit)d MB") % {"limit": MAX_BYTES // MEGABYTE})
    return data


def too_deep(place: str = "") -> FileError:
    return FileError(_("the nesting is deeper than the limit of %(limit)d levels") % {"limit": MAX_DEPTH}, place=place)


def too_many_values(limit: int) -> FileError:
    return FileError(_("the file holds more than the limit of %(limit)s values") % {"limit": f"{limit:,}"})


def require_shape(document: object, most_values: int) -> None:
    """Refuse plain values that nest too deeply or are too many. It goes level by level, which is quick."""
    level, count = [document], 0
    for _depth in range(MAX_DEPTH + 1):
        holders = [value for value in level if isinstance(value, (dict, list))]
        if not holders:
            return
        count += sum(map(len, holders))
        if count > most_values:
            raise too_many_values(most_values)
        level = [value for holder in holders for value in (holder.values() if isinstance(holder, dict) else holder)]
    raise too_deep()


def read_upload(upload: "File | IO[bytes]") -> bytes:
    """The bytes of an upload or an open file. Of one that is too large, no more than the limit is read."""
    return require_size(upload.read(MAX_BYTES + 1))


def read_path(path: str | Path) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return read_upload(file)
    except OSError as error:
        raise FileError(_("cannot read %(path)s: %(cause)s") % {"path": path, "cause": error.strerror}) from None
