import json
from dataclasses import asdict
from typing import Any

from django.core.management import CommandError, CommandParser

from battles.engine import LEVELS
from battles.engine.arena import Contender, Match, Score, play_match
from core.processes import commands
from core.ruleset.battle import BattleRules
from core.ruleset.doctrines import STYLES
from seasons.management.rule_options import add_rule_options, chosen_rules

MAX_GAMES = 1_000_000
MAX_TOWERS = 8
CHICKENS = "chickens"


class Command(commands.Command):
    help = "Lets two AI levels fight on varied maps, swapping sides, and prints the score."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--a", required=True, choices=LEVELS)
        parser.add_argument("--b", required=True, choices=(*LEVELS, CHICKENS), help="chickens always defend")
        parser.add_argument("--games", required=True, type=int, metavar="N")
        parser.add_argument("--seed", type=int, default=0, metavar="N")
        parser.add_argument(
            "--doctrine", choices=STYLES, help="a's style, which then meets the other three (default: all are drawn)"
        )
        parser.add_argument("--commanders", type=int, default=1, metavar="N", help="a side (default: 1)")
        parser.add_argument("--towers", type=int, default=0, metavar="N", help="fresh towers for the defender")
        parser.add_argument("--a-tier", type=int, metavar="N", help="a's highest tier of units (default: all)")
        parser.add_argument("--b-tier", type=int, metavar="N", help="b's highest tier of units (default: all)")
        add_rule_options(parser, default="classic")
        parser.add_argument("--json", action="store_true", help="print the score as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        rules = chosen_rules(options).battle
        match, games = _match(rules, options), options["games"]
        score = Score()
        with self.progress("Fighting", games) as advance:
            for result in play_match(rules, match, games, options["seed"]):
                score.add(*result)
                advance()
        if options["json"]:
            self.stdout.write(json.dumps({"a": options["a"], "b": options["b"], **asdict(score)}))
            return
        for label, count in (
            (f"a ({options['a']}) won", score.a_wins),
            (f"b ({options['b']}) won", score.b_wins),
            ("the defender won", score.defender_wins),
            ("reached the turn limit", score.turn_limit),
        ):
            self.stdout.write(f"{label:<24}{count:>7} of {games}{count / games:>8.1%}")
        self.stdout.write(f"{'turns in a mean battle':<24}{score.turns / games:>7.0f}")


def _match(rules: BattleRules, options: dict[str, Any]) -> Match:
    top_tier = max(unit.tier for unit in rules.units.values())
    for name, least, most in (
        ("games", 1, MAX_GAMES),
        ("commanders", 1, rules.max_commanders),
        ("towers", 0, MAX_TOWERS if rules.towers else 0),
        ("a_tier", 1, top_tier),
        ("b_tier", 1, top_tier),
    ):
        if options[name] is not None and not least <= options[name] <= most:
            raise CommandError(f"--{name.replace('_', '-')} must be from {least} to {most}.")
    doctrine = options["doctrine"]
    a = Contender(options["a"], (doctrine,) if doctrine else STYLES, options["a_tier"])
    others = tuple(style for style in STYLES if style != doctrine)
    b = None if options["b"] == CHICKENS else Contender(options["b"], others, options["b_tier"])
    return Match(a, b, options["commanders"], options["towers"])
