"""From bytes to text."""

import re

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from core.files.errors import FileError
from core.files.limits import require_size

# Where code pages look alike the library takes a declared one, else the first by name, so none may precede cp1252.
ENCODINGS = [
    *("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"),
    *(f"cp{page}" for page in range(1252, 1259)),
    *(f"iso8859_{part}" for part in (*range(2, 11), 13, 14, 15, 16)),
    *("koi8_r", "koi8_u"),
]
ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f]")
INVISIBLE = re.compile("[\ufeff\u200b]")


def decode(data: bytes) -> str:
    """The file's text, with plain line ends and spaces, and its line numbers kept."""
    # Tables are not prose: judged by more than their start, valid UTF-8 with an emoji loses to a code page.
    match = from_bytes(
        require_size(data), cp_isolation=ENCODINGS, threshold=1, steps=1, chunk_size=16, language_threshold=1
    ).best()
    text = str(match).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = INVISIBLE.sub("", ODD_SPACE.sub(" ", text)).rstrip("\0\x1a \t\n")
    if match is None or "\0" in text:
        raise FileError(_("this is not a text file; save it as plain text in UTF-8"))
    return text
