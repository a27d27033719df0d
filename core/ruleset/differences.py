"""What differs between two rulesets."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from core.ruleset.schema import Ruleset

NOTHING = "–"


class Difference(NamedTuple):
    """A dotted key, and its two values as a ruleset file would state them."""

    key: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.key}: {self.before} → {self.after}"


def differences(before: Ruleset, after: Ruleset) -> list[Difference]:
    return list(_compare("", before.model_dump(mode="json"), after.model_dump(mode="json")))


def _compare(key: str, before: Any, after: Any) -> Iterator[Difference]:
    """Tables are compared key by key, and equally long lists of tables entry by entry, counting from 1."""
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for name in before | after:
            yield from _compare(f"{key}.{name}" if key else name, before.get(name), after.get(name))
    elif _lists_tables(before) and _lists_tables(after) and len(before) == len(after):
        for number, pair in enumerate(zip(before, after, strict=True), start=1):
            yield from _compare(f"{key}[{number}]", *pair)
    else:
        yield Difference(key, _stated(before), _stated(after))


def _lists_tables(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(entry, dict) for entry in value)


def _stated(value: Any) -> str:
    if isinstance(value, dict):
        entries = (f"{name} = {_stated(entry)}" for name, entry in value.items() if entry not in (None, [], ""))
        return f"{{ {', '.join(entries)} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_stated, value))}]"
    return NOTHING if value is None else json.dumps(value, ensure_ascii=False)
