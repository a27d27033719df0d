import json
from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from core.files import read_path
from core.processes import commands
from seasons.plans import MOST_AI_CLANS, SeasonPlan, plan_season
from seasons.presets import presets
from seasons.simulation.balance import weigh
from seasons.simulation.reports import Report
from seasons.simulation.scratch import scratch_site
from seasons.simulation.seasons import play_season
from seasons.simulation.texts import TABLE_HEAD, balance_text, season_text, table_row

# For rules with no last turn, under which a season might never end.
MOST_TURNS = 1000


class Command(commands.Command):
    help = "AI clans play a season through the real services, in a scratch database, and then the audit runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--galaxy", metavar="FILE", help="JSON or PlanetWars XML (default: a generated galaxy)")
        add("--planets", type=int, metavar="N", help="the size of a generated galaxy (default: the ruleset's)")
        add("--clans", type=int, default=5, metavar="N", help="AI clans (default: 5)")
        add("--players", type=int, metavar="N", help="players in each clan (default: 4, or the preset's)")
        add("--turns", type=int, metavar="N", help="stop after N turns (default: when the season ends)")
        add("--seed", type=int, default=1, metavar="N", help="one seed, one result (default: 1)")
        add("--seeds", type=int, metavar="N", help="play N seasons, from --seed upwards, and print their balance")
        add("--preset", default="", metavar="NAME", help=f"{', '.join(presets())} (default: the standard rules)")
        add("--ruleset", metavar="FILE", help="TOML that states what differs from the preset's rules")
        add("--idle-from", type=int, metavar="N", help="from turn N one clan stays in the room but gives no orders")
        add("--postgres", action="store_true", help="use a scratch database on DATABASE_URL's server, not in memory")
        add("--json", action="store_true", help="print JSON")

    def handle(self, **options: Any) -> None:
        _check(options)
        files = {f"{key}_file": read_path(options[key]) for key in ("galaxy", "ruleset") if options[key] is not None}
        choices = {"ai_clans": options["clans"], "ai_players": options["players"], "planets": options["planets"]}
        choices |= files
        tabulating = options["seeds"] and not options["json"]
        reports: list[Report] = []
        for seed in range(options["seed"], options["seed"] + (options["seeds"] or 1)):
            reports.append(self._play(plan_season(preset=options["preset"], seed=seed, **choices), options))
            if tabulating:
                self.stdout.write("\n".join([TABLE_HEAD] * (len(reports) == 1) + [table_row(reports[-1])]))
                self.stdout.flush()
        self.stdout.write(_conclusion(reports, several=bool(options["seeds"]), as_json=options["json"]))
        if problems := [f"seed {report.seed}: {problem}" for report in reports for problem in report.audit_problems]:
            raise CommandError("\n".join(["The audit failed.", *problems]))

    def _play(self, plan: SeasonPlan, options: dict[str, Any]) -> Report:
        last_turn, turns = plan.rules.victory.last_turn, options["turns"]
        if turns is None:
            turns = last_turn.turn if last_turn.enabled else MOST_TURNS
        with self.progress(f"Seed {plan.seed}", turns) as advance, scratch_site(postgres=options["postgres"]):
            return play_season(plan, turns=turns, after_turn=advance, idle_from=options["idle_from"])


def _check(options: dict[str, Any]) -> None:
    for name in ("turns", "seeds"):
        if options[name] is not None and options[name] < 1:
            raise CommandError(f"--{name} must be at least 1, not {options[name]}.")
    if options["idle_from"] is not None and options["idle_from"] < 0:
        raise CommandError(f"--idle-from must be at least 0, not {options['idle_from']}.")
    if not 1 <= options["clans"] <= MOST_AI_CLANS:
        raise CommandError(f"--clans must be from 1 to {MOST_AI_CLANS}, not {options['clans']}.")
    if options["postgres"] and not settings.DATABASE_URL:
        raise CommandError("--postgres needs DATABASE_URL, for a user who may create databases.")


def _conclusion(reports: list[Report], *, several: bool, as_json: bool) -> str:
    if not several:
        return json.dumps(asdict(reports[0])) if as_json else season_text(reports[0])
    if as_json:
        return json.dumps({**asdict(weigh(reports)), "seasons": [asdict(report) for report in reports]})
    return balance_text(weigh(reports), len(reports))
