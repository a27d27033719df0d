import json
from dataclasses import asdict
from typing import Any

from django.core.management import CommandError, CommandParser

from battles.balance import SECTIONS
from battles.balance.rows import Row
from battles.balance.trials import Trials
from core.processes import commands
from seasons.management.rule_options import add_rule_options, chosen_rules

GAMES, MAX_GAMES = 400, 100_000
VERDICTS = {True: "ok", False: "MISSED", None: ""}


class Command(commands.Command):
    help = "Measures a ruleset's lane battles against the goals of a good game, and searches for cheap ways to win."

    def add_arguments(self, parser: CommandParser) -> None:
        add_rule_options(parser, default="brisk")
        add = parser.add_argument
        add("--sections", nargs="+", choices=SECTIONS, metavar="NAME", help=f"{', '.join(SECTIONS)} (default: all)")
        add("--games", type=int, default=GAMES, metavar="N", help=f"battles for each figure (default: {GAMES})")
        add("--seed", type=int, default=0, metavar="N")
        add("--json", action="store_true", help="print the report as JSON")

    def handle(self, *, sections: list[str] | None, games: int, seed: int, **options: Any) -> None:
        if not 2 <= games <= MAX_GAMES:
            raise CommandError(f"--games must be from 2 to {MAX_GAMES}.")
        rules = chosen_rules(options)
        if rules.fought_elsewhere:
            raise CommandError("These rules have no lane battles: their battles are matches in another game.")
        report: dict[str, list[Row]] = {}
        for name in dict.fromkeys(sections or SECTIONS):
            with self.progress(f"Battles for {name}") as advance:
                report[name] = list(SECTIONS[name](Trials(rules, games, seed, advance)))
            if not options["json"]:
                self.stdout.write("\n".join([name, *map(_line, report[name]), "\n"]))
                self.stdout.flush()
        verdicts = [row.met for rows in report.values() for row in rows]
        met, missed = verdicts.count(True), verdicts.count(False)
        if options["json"]:
            shown = {name: [_document(row) for row in rows] for name, rows in report.items()}
            self.stdout.write(
                json.dumps({"games": games, "seed": seed, "met": met, "missed": missed, "sections": shown})
            )
        else:
            self.stdout.write(f"{met} of {met + missed} goals are met. +-N is the 95% margin of error, in points.")


def _line(row: Row) -> str:
    margin = "" if row.margin is None else f"+-{row.margin * 100:.1f}"
    return f"  {row.label:<46}{row.figure:>7} {margin:<7}{row.goal:<14}{VERDICTS[row.met]:<7}{row.note}".rstrip()


def _document(row: Row) -> dict[str, Any]:
    return {**asdict(row), "margin": row.margin, "met": row.met}
