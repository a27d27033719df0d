"""How a mistake in a file is told."""

import difflib
from collections.abc import Iterable

from django.utils.translation import gettext as _

LONGEST_QUOTE = 60
MOST_MISTAKES = 200


class FileError(Exception):
    """A file that cannot be used. Its text is one line that names the place and the cause."""

    def __init__(self, cause: str, *, place: str = "") -> None:
        super().__init__(f"{place}: {cause}" if place else cause)


class Mistakes(FileError):
    """All that is wrong with a table, one line each."""

    def __init__(self, lines: list[str]) -> None:
        if (more := len(lines) - MOST_MISTAKES) > 0:
            lines = [*lines[:MOST_MISTAKES], _("Further mistakes: %(count)d.") % {"count": more}]
        super().__init__("\n".join(lines))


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
    return Suggestions(known).add_to(cause, word)


def misspelling_of(word: str, known: Iterable[str]) -> str | None:
    """The known word that this one is too close to for a word of its own."""
    return next(iter(difflib.get_close_matches(word[:LONGEST_QUOTE].lower(), sorted(known), n=1, cutoff=0.75)), None)


class Suggestions:
    """Adds "did you mean" to a file's first mistakes only, since each is compared with every known name."""

    def __init__(self, known: Iterable[str], most: int = 20) -> None:
        self.known, self.left = {name[:LONGEST_QUOTE].lower(): name for name in known}, most

    def add_to(self, cause: str, word: str) -> str:
        self.left -= 1
        if self.left < 0 or not (close := difflib.get_close_matches(word[:LONGEST_QUOTE].lower(), self.known, n=1)):
            return cause
        return _("%(cause)s; did you mean `%(word)s`?") % {"cause": cause, "word": excerpt(self.known[close[0]])}
