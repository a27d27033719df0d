"""The standard and the brisk ruleset, and rulesets that state only what differs from another."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args

from pydantic import BaseModel

from core.ruleset.schema import Ruleset

BattleNumbers = Literal["brisk", "classic"]
BATTLE_NUMBERS: tuple[BattleNumbers, ...] = get_args(BattleNumbers)
# The tables in which the two differ.
_BATTLE_TABLES = {"battle", "perks"}


class _Choice(BaseModel):
    battle_rules: BattleNumbers | None = None


@cache
def standard() -> Ruleset:
    return Ruleset.model_validate(_read("standard_files", {}))


@cache
def brisk() -> Ruleset:
    """The standard ruleset with the battle's second set of numbers."""
    return Ruleset.model_validate(_read("brisk_files", standard().model_dump(mode="json")))


def merged(changes: Mapping[str, Any], base: Ruleset | None = None) -> Ruleset:
    """`base` with `changes` laid over it: tables merge, lists replace. Raises pydantic's ValidationError.

    `battle_rules`, "brisk" or "classic", first replaces the base's battle and perks with that set of numbers.
    """
    document = (base or standard()).model_dump(mode="json")
    if choice := _Choice.model_validate(changes).battle_rules:
        document |= _named(choice).model_dump(mode="json", include=_BATTLE_TABLES)
    return Ruleset.model_validate(_overlay(document, {key: changes[key] for key in changes if key != "battle_rules"}))


def battle_numbers(rules: Ruleset) -> BattleNumbers | None:
    """Which set of numbers the battles have, or None if they are an organiser's own."""
    return next((name for name in BATTLE_NUMBERS if _named(name).battle == rules.battle), None)


def _named(name: BattleNumbers) -> Ruleset:
    return brisk() if name == "brisk" else standard()


def _read(folder: str, document: dict[str, Any]) -> dict[str, Any]:
    for path in sorted((Path(__file__).parent / folder).glob("*.toml")):
        document = _overlay(document, tomllib.loads(path.read_text(encoding="utf-8")))
    return document


def _overlay(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    result = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, Mapping) and isinstance(result.get(key), Mapping)
        result[key] = _overlay(result[key], value) if both_tables else value
    return result
