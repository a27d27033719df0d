"""Numbers in a table's cells, with a decimal point or a decimal comma."""

import re
import unicodedata
from collections.abc import Sequence

from django.utils.translation import gettext as _

from core.files.errors import excerpt
from core.files.tables import Table

LARGEST = 1e15
_SPACING = re.compile(r"(?<=[0-9])[ '’](?=[0-9]{3}\b)")
# 1,234 is a fraction or a thousand, depending on who wrote it.
_EITHER = re.compile(r"[+-]?[1-9][0-9]{0,2}([.,])[0-9]{3}")
_BY_DECIMAL_MARK = {
    mark: re.compile(
        rf"[+-]?(?:(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{other}][0-9]{{3}})+)(?:[{mark}][0-9]*)?|[{mark}][0-9]+)"
        r"(?:[eE][+-]?[0-9]{1,2})?"
    )
    for mark, other in (".,", ",.")
}


def column_numbers(table: Table, columns: Sequence[str]) -> dict[tuple[int, str], float]:
    """The numbers in columns of one unit, by row number and column. A cell that holds none is blamed."""
    cells = [
        (row, column, _SPACING.sub("", unicodedata.normalize("NFKC", row[column][:100]).replace("−", "-")))
        for row in table.rows
        for column in columns
        if row[column]
    ]
    usual = _decimal_mark([text for _row, _column, text in cells], table.separator)
    numbers = {}
    for row, column, text in cells:
        marks = _possible_marks(text)
        mark = usual if _EITHER.fullmatch(text) else next(iter(marks), None)
        if not marks:
            table.blame(row, column, _("`%(text)s` is not a number") % {"text": excerpt(row[column])})
        elif mark is None:
            cause = _("`%(text)s` could be a fraction or %(whole)s; write it as %(whole)s or as %(text)s0")
            table.blame(row, column, cause % {"text": text, "whole": re.sub("[.,]", "", text)})
        elif abs(number := float(text.replace("," if mark == "." else ".", "").replace(",", "."))) > LARGEST:
            table.blame(row, column, _("`%(text)s` is too large") % {"text": excerpt(text)})
        else:
            numbers[row.number, column] = number
    return numbers


def _possible_marks(text: str) -> list[str]:
    return [mark for mark, pattern in _BY_DECIMAL_MARK.items() if pattern.fullmatch(text)]


def _decimal_mark(texts: list[str], separator: str) -> str | None:
    """What the other cells show. If all are doubtful in the same way, both readings give the same shape."""
    certain = {marks[0] for marks in map(_possible_marks, texts) if len(marks) == 1}
    if certain:
        return certain.pop() if len(certain) == 1 else None
    doubtful = [found[1] for found in map(_EITHER.fullmatch, texts) if found]
    if len(set(doubtful)) == 1 and (len(doubtful) == len(texts) or (doubtful[0], separator) == (".", ",")):
        return doubtful[0]
    return None
