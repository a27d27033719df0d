"""The limits on a file, and reading one without passing them."""

from pathlib import Path
from typing import IO

from django.core.files import File
from django.utils.translation import gettext as _

from core.files.errors import FileError

MEGABYTE = 1024 * 1024
MAX_BYTES = 10 * MEGABYTE
MAX_DEPTH = 32


def require_size(data: bytes) -> bytes:
    if len(data) > MAX_BYTES:
        raise FileError(_("the file is larger than the limit of %(limit)d MB") % {"limit": MAX_BYTES // MEGABYTE})
    return data


def too_deep(place: str = "") -> FileError:
    return FileError(_("the nesting is deeper than the limit of %(limit)d levels") % {"limit": MAX_DEPTH}, place=place)


def read_upload(upload: "File | IO[bytes]") -> bytes:
    """The bytes of an upload or an open file. Of one that is too large, no more than the limit is read."""
    return require_size(upload.read(MAX_BYTES + 1))


def read_path(path: str | Path) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return read_upload(file)
    except OSError as error:
        raise FileError(_("cannot read %(path)s: %(cause)s") % {"path": path, "cause": error.strerror}) from None
