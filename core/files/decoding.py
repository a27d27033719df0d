"""From bytes to text. The bytes decide the encoding: what a file says about itself is often wrong."""

import codecs
import re

from django.utils.translation import gettext as _

from core.files.errors import FileError, line_place
from core.files.limits import require_size

# UTF-32 goes first, as its little-endian mark begins with that of UTF-16.
BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32-LE"),
    (codecs.BOM_UTF32_BE, "UTF-32-BE"),
    (codecs.BOM_UTF16_LE, "UTF-16-LE"),
    (codecs.BOM_UTF16_BE, "UTF-16-BE"),
    (codecs.BOM_UTF8, "UTF-8"),
)
DECLARED_CODE_PAGE = re.compile(
    rb"""\s*<\?xml[^>]{0,100}encoding\s*=\s*["'](windows-125[0-8]|iso-8859-(?:[2-9]|1[013-6])|koi8-[ru]|shift_jis)["']""",
    re.IGNORECASE,
)
ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f]")
INVISIBLE = re.compile("[\ufeff\u200b]")


def decode(data: bytes) -> str:
    """The file's text, with plain line ends and spaces, and its line numbers kept."""
    text = _text_of(require_size(data)).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = INVISIBLE.sub("", ODD_SPACE.sub(" ", text)).rstrip("\0\x1a \t\n")
    if "\0" in text:
        raise _not_text()
    return text


def _not_text() -> FileError:
    return FileError(_("this is not a text file; save it as plain text in UTF-8"))


def _text_of(data: bytes) -> str:
    encoding = _evident_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding in ("UTF-8", "Windows-1252") and b"\0" in data:
            raise _not_text() from None
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        cause = _("the text is not valid %(encoding)s; save the file as plain text in UTF-8") % {"encoding": encoding}
        raise FileError(cause, place=line_place(line)) from None


def _evident_encoding(data: bytes) -> str:
    for mark, encoding in BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # Each format starts with an ASCII character, which UTF-16 pairs with a zero byte.
    if data[1:2] == b"\0":
        return "UTF-16-LE"
    if data[:1] == b"\0":
        return "UTF-16-BE"
    as_utf8 = data.decode("utf-8", "ignore")
    if len(as_utf8.encode()) == len(data):
        return "UTF-8"
    if declared := DECLARED_CODE_PAGE.match(data):
        return declared[1].decode()
    # Good UTF-8 beside bad bytes is a damaged file: any code page would garble the good part.
    return "Windows-1252" if as_utf8.isascii() else "UTF-8"
