"""`--preset` and `--ruleset`, for the commands that fight battles without a site."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from core.files.limits import read_path
from core.files.rulesets import read_ruleset
from core.ruleset import Ruleset, merged
from core.ruleset.loading import BATTLE_NUMBERS, BattleNumbers
from seasons.presets import presets


def add_rule_options(parser: ArgumentParser, default: BattleNumbers) -> None:
    parser.add_argument("--preset", default=default, metavar="NAME", help=f"{_names()} (default: {default})")
    parser.add_argument("--ruleset", metavar="FILE", help="TOML that states what differs from the preset's rules")


def chosen_rules(options: dict[str, Any]) -> Ruleset:
    name = options["preset"]
    if name in BATTLE_NUMBERS:
        base = merged({"battle_rules": name})
    elif name in presets():
        base = presets()[name].ruleset
    else:
        raise CommandError(f"There is no preset {name!r}. Choose one of: {_names()}.")
    return base if options["ruleset"] is None else read_ruleset(read_path(options["ruleset"]), base=base)


def _names() -> str:
    return ", ".join((*BATTLE_NUMBERS, *presets()))
