"""Reading a table as a spreadsheet saved it. Rows are numbered as the spreadsheet shows them."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from core.files.errors import FileError, Mistakes, excerpt, misspelling_of
from core.files.exports import FORMULA_SIGNS

SEPARATORS = "\t;,|"
LINES_ABOVE_A_HEADER = 50
LONGEST_HEADER = 2000
MOST_LINES = 200_000
# Appended to the text. It comes back as a row of its own unless a quote was left open.
END = "\x1e"

# What people write in a cell that they mean to leave empty.
NOTHING = ("-", "–", "—", "none", "n/a", "keine")

# Around a table that was copied out of a chat.
CODE_FENCE = "```"
_TOTALS = re.compile(r"(?:(?:grand )?totals?|sum|summe|gesamt|gesamtergebnis)(?::.*)?", re.IGNORECASE)

# Each column's key, and its other headers. The first column is the one that every row needs.
Columns = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Row:
    number: int
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


@dataclass
class Table:
    """`mistakes` collects what is wrong with its rows, so that all can be told at once."""

    headers: dict[str, str]
    separator: str
    rows: list[Row] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    mistakes: list[tuple[int, str]] = field(default_factory=list)

    def place(self, row: Row, column: str) -> str:
        header = excerpt(self.headers.get(column, column))
        return _("row %(row)d, column `%(column)s`") % {"row": row.number, "column": header}

    def blame(self, row: Row, column: str, cause: object) -> None:
        self.mistakes.append((row.number, f"{self.place(row, column)}: {cause}"))

    def warn(self, row: Row, column: str, remark: str) -> None:
        self.warnings.append(f"{self.place(row, column)}: {remark}")

    def require_no_mistakes(self) -> None:
        if self.mistakes:
            raise Mistakes([sentence for _row, sentence in sorted(self.mistakes, key=lambda mistake: mistake[0])])


def read_table(text: str, columns: Columns, *, most_rows: int) -> Table | None:
    """The rows below the header, or None if no line is one. Raises `FileError`."""
    lines = text.split("\n", LINES_ABOVE_A_HEADER)
    found = _header_line(lines[:LINES_ABOVE_A_HEADER], columns)
    if found is None:
        return None
    if text.count("\n") > MOST_LINES:
        raise _too_many_rows(most_rows)
    start, separator = found
    records = _records("\n".join(lines[start:]), separator, first=start + 1)
    _number, header = next(records)
    positions = _positions(header, columns)
    table = Table({key: header[position] for key, position in positions.items()}, separator)
    _note_other_columns(table, [title for at, title in enumerate(header) if at not in positions.values()], columns)
    for number, cells in records:
        row = Row(number, {key: _unguarded(cells[at]) for key, at in positions.items() if at < len(cells)})
        if not any(row.cells.values()) or row.cells == table.headers or cells[0].startswith(CODE_FENCE):
            continue
        if len(table.rows) == most_rows:
            raise _too_many_rows(most_rows)
        if any(cells[len(header) :]):
            cause = _("the row has more cells than the header; put quotes around a cell that holds `%(separator)s`")
            table.blame(row, max(positions, key=positions.__getitem__), cause % {"separator": excerpt(separator)})
        table.rows.append(row)
    needed = next(iter(columns))
    if table.rows and _TOTALS.fullmatch(table.rows[-1][needed]):
        cause = _("`%(name)s` looks like a row of totals; delete it, or if it is a name, move it up")
        table.blame(table.rows[-1], needed, cause % {"name": excerpt(table.rows[-1][needed])})
    return table


def _header_line(lines: list[str], columns: Columns) -> tuple[int, str] | None:
    """The index and separator of the line that names most columns, the needed one among them."""
    needed, best, most = next(iter(columns)), None, (0, False)
    for index, line in enumerate(line[:LONGEST_HEADER] for line in lines):
        separator = _separator(line)
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        keys = {_key_of(cell, columns) for cell in cells} - {None}
        score = len(keys), needed in map(_plain, cells)
        if needed in keys and score > most:
            best, most = (index, separator), score
    return best


def _separator(line: str) -> str:
    sniffer = csv.Sniffer()
    sniffer.preferred = list(SEPARATORS)
    try:
        return sniffer.sniff(line, SEPARATORS).delimiter
    except csv.Error:  # A single column has none.
        return ","


def _records(text: str, separator: str, first: int) -> Iterator[tuple[int, list[str]]]:
    number = first
    try:
        for cells in csv.reader(io.StringIO(f"{text}\n{END}"), delimiter=separator, skipinitialspace=True):
            if cells == [END]:
                return
            if cells and cells[-1].endswith(f"\n{END}"):
                break
            yield number, [cell.strip() for cell in cells]
            number += 1
    except csv.Error:
        pass
    raise FileError(_("a quote is never closed, or a cell is far too long"), place=_("row %(row)d") % {"row": number})


def _plain(header: str) -> str:
    """`Discord-ID` and `x (px)` as `discordid` and `x`."""
    return re.sub(r"\([^()]*\)|[\W_]", "", header.casefold())


def _key_of(header: str, columns: Columns) -> str | None:
    plain = _plain(header)
    return next((key for key, others in columns.items() if plain in map(_plain, (key, *others))), None)


def _positions(header: list[str], columns: Columns) -> dict[str, int]:
    """Where each column is. Its own name goes before another that could mean it."""
    positions = {}
    for key in columns:
        found = [at for at, title in enumerate(header) if _plain(title) == _plain(key)]
        found = found or [at for at, title in enumerate(header) if _key_of(title, columns) == key]
        if len(found) > 1:
            cause = _("the columns `%(first)s` and `%(second)s` both mean `%(key)s`; rename or remove one")
            raise FileError(
                cause % {"first": excerpt(header[found[0]]), "second": excerpt(header[found[1]]), "key": key}
            )
        if found:
            positions[key] = found[0]
    return positions


def _note_other_columns(table: Table, titles: list[str], columns: Columns) -> None:
    ignored = []
    for title in filter(None, titles[:100]):
        if meant := misspelling_of(title, columns.keys() - table.headers.keys()):
            cause = _("unknown column `%(title)s`; did you mean `%(key)s`?")
            table.mistakes.append((0, cause % {"title": excerpt(title), "key": meant}))
        else:
            ignored.append(f"`{excerpt(title)}`")
    if ignored:
        table.warnings.append(_("These columns are not read: %(titles)s.") % {"titles": ", ".join(ignored)})


def _unguarded(cell: str) -> str:
    """Without the apostrophe by which an export keeps text from being a formula."""
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(FORMULA_SIGNS) else cell


def _too_many_rows(limit: int) -> FileError:
    return FileError(_("the table has more than the limit of %(limit)s rows") % {"limit": f"{limit:,}"})
