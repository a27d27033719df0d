"""From bytes to text."""

import re

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from core.files.errors import FileError
from core.files.limits import require_size

# One Latin code page only: in a short file they look alike, and "Señor" would be read as Polish "Seńor".
ENCODINGS = [
    *("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"),
    *("cp1252", "cp1251", "cp1253", "cp1255", "koi8_r", "koi8_u", "iso8859_5", "iso8859_7"),
]
ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f]")
INVISIBLE = re.compile("[\ufeff\u200b]")


def decode(data: bytes) -> str:
    """The file's text, with plain line ends and spaces, and its line numbers kept."""
    match = from_bytes(require_size(data), cp_isolation=ENCODINGS, threshold=1).best()
    text = str(match).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = INVISIBLE.sub("", ODD_SPACE.sub(" ", text)).rstrip("\0\x1a \t\n")
    if match is None or "\0" in text:
        raise FileError(_("this is not a text file; save it as plain text in UTF-8"))
    return text
