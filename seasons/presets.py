"""Presets: a timetable, a number of AI clans, and changes to the standard rules."""

import tomllib
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from core.ruleset import Ruleset, merged
from core.ruleset.timetable import Timetable
from core.ruleset.values import Count, Positive, Section, Text

DEMO = "demo"


class Preset(Section):
    name: Text
    description: Text
    hours: Positive | None = None
    ai_clans: Count
    ai_players: Positive
    timetable: Timetable
    rules: dict[str, Any] = {}

    @cached_property
    def ruleset(self) -> Ruleset:
        return merged(self.rules)


# What a season gets when no preset is named.
STANDARD = Preset(
    name=Text(en="Standard rules", de="Standardregeln"),
    description=Text(en="A turn every hour, and no AI clans.", de="Jede Stunde eine Runde, ohne KI-Clans."),
    ai_clans=0,
    ai_players=4,
    timetable=Timetable(every_seconds=3600),
)


@cache
def presets() -> dict[str, Preset]:
    paths = sorted(Path(__file__).with_name("preset_files").glob("*.toml"))
    return {path.stem: Preset.model_validate(tomllib.loads(path.read_text(encoding="utf-8"))) for path in paths}
