"""Telling somebody who brings the wrong kind of file which kinds are read."""

from django.utils.translation import gettext as _

from core.files.decoding import decode
from core.files.errors import FileError
from core.files.limits import require_size

# How .xlsx and .ods files begin, and .xls files.
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def text_of(data: bytes, formats: str) -> str:
    """The text of a file that is not empty. `formats` is the sentence that says what is read."""
    if require_size(data).startswith(WORKBOOKS):
        raise FileError(_("this is a workbook or an archive, so save the sheet as CSV") + f"; {formats}")
    try:
        text = decode(data)
    except FileError as error:
        raise FileError(f"{error}; {formats}") from None
    if not text.strip():
        raise FileError(_("the file is empty"))
    return text
