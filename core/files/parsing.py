"""From text to plain values: JSON and TOML."""

import json
import re
import tomllib
from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _

from core.files.errors import FileError, excerpt, line_place
from core.files.limits import MAX_DEPTH, MAX_JSON_VALUES, MAX_TOML_VALUES, require_shape, too_deep, too_many_values

# Closing quotes are optional and nothing backtracks, so that a scan is linear whatever the file holds.
TOML_TEXT_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|\'\'\'(?:[^']|'(?!''))*+'{0,5}|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#[^\n]*+''',
    re.DOTALL,
)
LONG_DOTTED_KEY = re.compile(rf"(?:\.[^.=,\n]*+){{{MAX_DEPTH}}}")
TOML_POSITION = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)


def parse_json(text: str, check_limits: Callable[[Any], None]) -> Any:
    """`check_limits` sees the values untidied. That first reading is many times quicker than the careful one."""
    if text.count("],") > MAX_JSON_VALUES:  # Lists are slow to make, even at a glance.
        raise too_many_values(MAX_JSON_VALUES)
    try:
        glance = json.loads(text)
        check_limits(glance)
        require_shape(glance, MAX_JSON_VALUES)
        del glance
        return _tidied(json.loads(text, object_pairs_hook=_table, parse_float=_number))
    except json.JSONDecodeError as error:
        raise syntax_error("JSON", _json_cause(error), text, error.lineno, error.colno) from None
    except RecursionError:
        raise too_deep() from None
    except ValueError:
        raise _endless_number() from None


def parse_toml(text: str) -> dict[str, Any]:
    # The parser's time grows with the square of a dotted key's length, so that is looked at first.
    bare = TOML_TEXT_OR_COMMENT.sub("", text)
    if LONG_DOTTED_KEY.search(bare):
        raise too_deep()
    if sum(map(bare.count, "=,]")) > MAX_TOML_VALUES:
        raise too_many_values(MAX_TOML_VALUES)
    try:
        values = tomllib.loads(text)
        require_shape(values, MAX_TOML_VALUES)
        return _tidied(values)
    except tomllib.TOMLDecodeError as error:
        found = TOML_POSITION.fullmatch(str(error))
        detail, line, column = found.groups() if found else (str(error), None, None)
        line = line or text.count("\n") + 1
        raise syntax_error("TOML", detail, text, int(line), int(column) if column else None) from None
    except RecursionError:
        raise too_deep() from None
    except ValueError:
        raise _endless_number() from None


def syntax_error(language: str, detail: str, text: str, line: int, column: int | None) -> FileError:
    """A parser's complaint, with the text around its place."""
    written = "".join(text.split("\n", line)[line - 1 : line])
    cause = _("not valid %(language)s (%(detail)s) near `%(text)s`") % {
        "language": language,
        "detail": excerpt(detail, 120),
        "text": excerpt(written[max(0, (column or 0) - 30) :].strip()),
    }
    return FileError(cause, place=line_place(line, column))


def _json_cause(error: json.JSONDecodeError) -> str:
    """The parser says what it expected. For the usual slips of a hand-written file, say what it found."""
    before, after = error.doc[: error.pos].rstrip()[-1:], error.doc[error.pos :].lstrip()
    if after.startswith(("//", "/*", "#")):
        return _("JSON has no comments; remove this one")
    if (before == "," and after[:1] in ("]", "}")) or "trailing comma" in error.msg:
        return _("a comma after the last entry; remove it")
    if after.startswith(("'", "“", "„", "”")):
        return _("texts and keys stand in straight double quotes")
    if not after:
        return _("the file ends too early; a closing bracket is missing")
    return error.msg.removesuffix(" at").removesuffix(" starting")


def _endless_number() -> FileError:
    return FileError(_("a number in the file has thousands of digits"))


def _number(text: str) -> int | float:
    """Spreadsheets and data frames export 7 as 7.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            cause = _("the key `%(key)s` is given twice, as %(first)s and as %(second)s")
            raise FileError(cause % {"key": excerpt(key), "first": described(table[key]), "second": described(value)})
        table[key] = value
    return table


def _tidied(value: Any) -> Any:
    """The value without spaces around its keys and texts."""
    if isinstance(value, str):
        if "\0" in value:
            raise FileError(_("the text `%(text)s` holds a NUL character") % {"text": excerpt(value)})
        return value.strip()
    if isinstance(value, int) and value.bit_length() > 10_000:
        raise _endless_number()
    if not isinstance(value, dict | list):
        return value
    if isinstance(value, list):
        return [_tidied(item) for item in value]
    return _table([(key.strip(), _tidied(item)) for key, item in value.items()])


def described(value: Any) -> str:
    """A value as a message quotes it."""
    if isinstance(value, dict):
        return _("a table of keys")
    if isinstance(value, list | tuple):
        return _("a list")
    if isinstance(value, str):
        return f'"{excerpt(value)}"'
    return excerpt(json.dumps(value) if value is None or isinstance(value, bool) else str(value))
