"""The standard ruleset, and rulesets that state only what differs from another."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from core.ruleset.schema import Ruleset


@cache
def standard() -> Ruleset:
    document: dict[str, Any] = {}
    for path in sorted((Path(__file__).parent / "standard_files").glob("*.toml")):
        document = _overlay(document, tomllib.loads(path.read_text(encoding="utf-8")))
    return Ruleset.model_validate(document)


def merged(changes: Mapping[str, Any], base: Ruleset | None = None) -> Ruleset:
    """`base` with `changes` laid over it: tables merge, lists replace. Raises pydantic's ValidationError."""
    return Ruleset.model_validate(_overlay((base or standard()).model_dump(mode="json"), changes))


def _overlay(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    result = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, Mapping) and isinstance(result.get(key), Mapping)
        result[key] = _overlay(result[key], value) if both_tables else value
    return result
