"""How a mistake in a file is told."""

import difflib
from collections.abc import Iterable

from django.utils.translation import gettext as _

LONGEST_QUOTE = 60


class FileError(Exception):
    """A file that cannot be used. Its text is one line that names the place and the cause."""

    def __init__(self, cause: str, *, place: str = "") -> None:
        super().__init__(f"{place}: {cause}" if place else cause)


def line_place(line: int, column: int | None = None) -> str:
    if column is None:
        return _("line %(line)d") % {"line": line}
    return _("line %(line)d, column %(column)d") % {"line": line, "column": column}


def excerpt(text: str, longest: int = LONGEST_QUOTE) -> str:
    """Text from a file, made short and harmless to a terminal."""
    shown = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text[:longest])
    return shown + "…" if len(text) > longest else shown


def with_suggestion(cause: str, word: str, known: Iterable[str]) -> str:
    """Add "did you mean" to a cause, if a known word is close to the one in the file."""
    close = difflib.get_close_matches(word[:LONGEST_QUOTE].lower(), sorted(known), n=1)
    if not close:
        return cause
    return _("%(cause)s; did you mean `%(word)s`?") % {"cause": cause, "word": close[0]}
