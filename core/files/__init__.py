"""Reading the files that organisers bring, however an editor saved them."""

from core.files.errors import FileError
from core.files.limits import read_path, read_upload

__all__ = ["FileError", "read_path", "read_upload"]
