from argparse import ArgumentParser
from typing import Any

from core.actions.current_season import require_season
from core.files import read_path
from core.models import Season
from core.processes import commands
from core.processes.site_setup import prepare_site
from seasons.by_hand import turn_by_hand
from seasons.creation import create_planned_season
from seasons.lifecycle import end_season, pause_season, resume_season, start_season
from seasons.plans import SeasonPlan, changed_timetable, find_preset, listed_times, plan_season
from seasons.presets import presets

STEPS = {
    "start": (start_season, "start the season that is being prepared"),
    "turn": (turn_by_hand, "run a turn now; with no server running, also fight its battles"),
    "pause": (pause_season, "stop turns, research and battle clocks"),
    "resume": (resume_season, "go on after a pause"),
    "end": (end_season, "end the season; the clan with most planets wins"),
}


class Command(commands.Command):
    help = "Creates, starts, pauses, resumes or ends the season, or runs a turn."

    def add_arguments(self, parser: ArgumentParser) -> None:
        steps = parser.add_subparsers(dest="step", required=True)
        _add_creation_arguments(steps.add_parser("create", help="prepare a new season, once the last one has ended"))
        for name, (_, description) in STEPS.items():
            steps.add_parser(name, help=description)

    def handle(self, *, step: str, **options: Any) -> None:
        if step == "create":
            self._create(_plan(options))
            return
        prepare_site()
        STEPS[step][0]()
        self.stdout.write(_describe(require_season()))

    def _create(self, plan: SeasonPlan) -> None:
        prepare_site()
        season = create_planned_season(plan=plan)
        contents = f"{len(plan.galaxy.planets)} planets, {len(plan.galaxy.links)} links and {plan.ai_clans} AI clans"
        self.stdout.write(f"Created {season.name} with {contents}. Start it with `season start`.")


def _add_creation_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--preset", default="", metavar="NAME", help=f"{', '.join(presets())} (default: the standard rules)")
    add("--galaxy", metavar="FILE", help="JSON or PlanetWars XML (default: a generated galaxy)")
    add("--planets", type=int, metavar="N", help="the size of a generated galaxy")
    add("--ruleset", metavar="FILE", help="TOML that states what differs from the preset's rules")
    add("--seed", type=int, metavar="N", help="decides all chance (default: a secret one)")
    add("--name", default="", help="the season's name")
    add("--ai-clans", type=int, metavar="N", help="how many AI clans play")
    add("--ai-players", type=int, metavar="N", help="the size of each AI clan")
    add = parser.add_argument_group("timetable", "The default is the preset's, or a turn an hour.").add_argument
    add("--turn-seconds", type=int, metavar="N", help="a turn every N seconds")
    add("--times", nargs="+", metavar="HH:MM", help="a turn at each of these local times, like 19:00 or Mon 19:00")
    add("--time-zone", metavar="ZONE", help="such as Europe/Berlin (default: UTC)")
    add("--quiet-hours", nargs=2, default=(None, None), metavar=("FROM", "UNTIL"), help="no turns between these times")
    add("--ends-at", metavar="TIME", help="an end date with its offset, such as 2031-05-01T22:00+02:00")


def _plan(options: dict[str, Any]) -> SeasonPlan:
    timetable = changed_timetable(
        find_preset(options["preset"]).timetable,
        every_seconds=options["turn_seconds"],
        **listed_times(" ".join(map(str, options["times"] or ()))),
        time_zone=options["time_zone"],
        quiet_from=options["quiet_hours"][0],
        quiet_until=options["quiet_hours"][1],
        ends_at=options["ends_at"],
    )
    return plan_season(
        galaxy_file=None if options["galaxy"] is None else read_path(options["galaxy"]),
        ruleset_file=None if options["ruleset"] is None else read_path(options["ruleset"]),
        timetable=timetable,
        **{key: options[key] for key in ("preset", "planets", "seed", "name", "ai_clans", "ai_players")},
    )


def _describe(season: Season) -> str:
    state = f"{season.name} is {season.status}, at turn {season.turn}."
    if season.status == Season.Status.RUNNING:
        return f"{state} The next turn is at {season.next_turn_at:%Y-%m-%d %H:%M:%S %Z}."
    return state
