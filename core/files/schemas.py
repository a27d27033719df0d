"""Checking plain values against a pydantic model, with its errors put as sentences."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, get_args, get_origin

from django.utils.translation import gettext as _
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from core.files.errors import FileError, excerpt, with_suggestion
from core.files.parsing import described
from core.ruleset.mistakes import Mistake

Location = tuple[int | str, ...]


def key_path(location: Location) -> str:
    """A place as `ships.hangar` or `map.sites[2].lane`. Lists count from 1, as people do."""
    steps = (f"[{step + 1}]" if isinstance(step, int) else f".{excerpt(step)}" for step in location if step != "[key]")
    path = "".join(steps).removeprefix(".")
    return f"`{path}`" if path else ""


def explained(
    error: ValidationError, model: type[BaseModel], name_place: Callable[[Location], str] = key_path
) -> FileError:
    """The first mistake. A misspelt key goes before the missing one that it causes."""
    mistakes = error.errors(include_url=False)
    mistake = next((each for each in mistakes if each["type"] == "extra_forbidden"), mistakes[0])
    location = mistake["loc"]
    if mistake["type"] == "extra_forbidden":
        return FileError(_unknown_key(model, location), place=name_place(location[:-1]))
    if mistake["type"] == "missing" and isinstance(location[-1], str):
        return FileError(_("the key `%(key)s` is missing") % {"key": location[-1]}, place=name_place(location[:-1]))
    return FileError(_cause(mistake), place=name_place(location))


def _unknown_key(model: type[BaseModel], location: Location) -> str:
    key, known = str(location[-1]), keys_at(model, location[:-1])
    cause = _("unknown key `%(key)s`") % {"key": excerpt(key)}
    suggested = with_suggestion(cause, key, known)
    if suggested != cause or not known:
        return suggested
    return _("%(cause)s; the keys here are %(keys)s") % {"cause": cause, "keys": ", ".join(known)}


def keys_at(annotation: Any, location: Location) -> list[str]:
    """The keys that a type allows at a place inside it."""
    return list(dict.fromkeys(_walk_to_keys(annotation, location)))


def _walk_to_keys(annotation: Any, location: Location) -> Iterator[str]:
    origin = get_origin(annotation)
    if origin is None and isinstance(annotation, type) and issubclass(annotation, BaseModel):
        fields = {field.alias or name: field for name, field in annotation.model_fields.items()}
        if not location:
            yield from fields
        elif location[0] in fields:
            yield from _walk_to_keys(fields[str(location[0])].annotation, location[1:])
        return
    holds_items = isinstance(origin, type) and issubclass(origin, Mapping | list | tuple)
    for argument in get_args(annotation):
        yield from _walk_to_keys(argument, location[1:] if holds_items else location)


def _cause(mistake: ErrorDetails) -> str:
    kind, value, context = mistake["type"], mistake["input"], mistake.get("ctx", {})
    if kind in ("value_error", "assertion_error"):
        error = context["error"]
        return excerpt(_(error.sentence) % error.values if isinstance(error, Mistake) else str(error), 400)
    if value is None and kind.endswith("_type"):
        return _("needs a value, and null is none")
    expected = _expectation(kind)
    if expected and kind in ("int_type", "float_type") and not isinstance(value, str):
        expected = (
            _("must be a whole number, not %(value)s") if kind == "int_type" else _("must be a number, not %(value)s")
        )
    if expected is None:
        return excerpt(mistake["msg"], 400)
    limits = {name: f"{limit:.15g}" if isinstance(limit, float) else limit for name, limit in context.items()}
    if kind in ("literal_error", "enum"):
        limits["expected"] = _alternatives(context["expected"])
    cause = expected % {**limits, "value": described(value)}
    if kind == "literal_error" and isinstance(value, str):
        return with_suggestion(cause, value, context["expected"].split("'")[1::2])
    return cause


def _alternatives(listed: str) -> str:
    """Pydantic's `'a', 'b' or 'c'` in the reader's language."""
    others, _or, last = listed.rpartition(" or ")
    return _("%(others)s or %(last)s") % {"others": others, "last": last} if others else last


def _expectation(kind: str) -> str | None:
    match kind:
        case "int_type" | "int_parsing" | "int_from_float":
            return _("must be a whole number without quotes, not %(value)s")
        case "float_type" | "float_parsing":
            return _("must be a number without quotes, not %(value)s")
        case "finite_number":
            return _("must be a finite number, not %(value)s")
        case "bool_type" | "bool_parsing":
            return _("must be true or false, not %(value)s")
        case "string_type" | "string_unicode":
            return _("must be a text in quotes, not %(value)s")
        case "list_type" | "tuple_type" | "set_type" | "frozen_set_type":
            return _("must be a list, not %(value)s")
        case "dict_type" | "model_type" | "model_attributes_type":
            return _("must be a table of keys, not %(value)s")
        case "greater_than_equal":
            return _("must be at least %(ge)s, not %(value)s")
        case "greater_than":
            return _("must be more than %(gt)s, not %(value)s")
        case "less_than_equal":
            return _("must be at most %(le)s, not %(value)s")
        case "less_than":
            return _("must be less than %(lt)s, not %(value)s")
        case "time_type" | "time_parsing":
            return _("must be a time of day like 18:30, not %(value)s")
        case "datetime_type" | "datetime_parsing" | "datetime_from_date_parsing" | "timezone_aware":
            return _("must be a date and time with an offset, like 2030-01-31T20:00:00+01:00, not %(value)s")
        case "literal_error" | "enum":
            return _("must be %(expected)s, not %(value)s")
        case "string_too_long":
            return _("%(value)s is longer than %(max_length)s characters")
        case "string_too_short":
            return _("%(value)s is too short; the least length is %(min_length)s")
        case "string_pattern_mismatch":
            return _("%(value)s does not have the form %(pattern)s")
        case "too_long":
            return _("has too many entries; the most is %(max_length)s")
        case "too_short":
            return _("has too few entries; the least is %(min_length)s")
        case "missing":
            return _("this entry is missing")
    return None
