"""Writing a table that a spreadsheet opens as it is meant."""

import csv
import io
from collections.abc import Iterable, Iterator

from django.http import StreamingHttpResponse

FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
CHUNK_CHARACTERS = 32_000
# Without it, spreadsheets do not take the file for UTF-8.
BYTE_ORDER_MARK = "\ufeff"

Rows = Iterable[Iterable[object]]


def csv_download(name: str, rows: Rows) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        csv_chunks(rows, start=BYTE_ORDER_MARK),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def csv_chunks(rows: Rows, start: str = "") -> Iterator[str]:
    buffer = io.StringIO()
    buffer.write(start)
    writer = csv.writer(buffer, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(map(_never_a_formula, row))
        if buffer.tell() >= CHUNK_CHARACTERS:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()


def _never_a_formula(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_SIGNS) else cell
