"""Reading a ruleset: TOML that states only what differs from another."""

from typing import Any

from django.utils.translation import gettext as _
from pydantic import ValidationError

from core.files.decoding import decode
from core.files.errors import FileError, excerpt, with_suggestion
from core.files.parsing import parse_toml
from core.files.schemas import explained, key_path
from core.ruleset import Ruleset, merged, standard


def read_ruleset(data: bytes, *, base: Ruleset | None = None) -> Ruleset:
    """`base`, or the standard ruleset, with the file's values laid over it. Raises `FileError`."""
    changes = parse_toml(decode(data))
    try:
        return merged(changes, base)
    except ValidationError as error:
        raise _misspelt_entry(error, base or standard()) or explained(error, Ruleset) from None


def _misspelt_entry(error: ValidationError, base: Ruleset) -> FileError | None:
    """A misspelt unit, tower or project reads as a new one that lacks its keys. Say what was probably meant."""
    mistake = error.errors(include_url=False)[0]
    if mistake["type"] != "missing":
        return None
    known: Any = base.model_dump(mode="json")
    *location, lacking = mistake["loc"]
    for depth, step in enumerate(location):
        if not isinstance(known, dict):
            return None
        if step not in known:
            cause = _("`%(entry)s` is not in the ruleset, and as a new entry it lacks the key `%(key)s`")
            cause %= {"entry": excerpt(str(step)), "key": lacking}
            return FileError(with_suggestion(cause, str(step), known), place=key_path(tuple(location[:depth])))
        known = known[step]
    return None
