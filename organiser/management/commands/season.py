from argparse import ArgumentParser
from typing import Any

from core import clock
from core.actions.current_season import require_season
from core.files import read_path
from core.files.decoding import decode
from core.files.exports import csv_chunks
from core.files.rulesets import read_ruleset
from core.models import Season
from core.processes import commands
from core.ruleset.loading import BATTLE_NUMBERS
from organiser.new_war import WarPlan, create_war, plan_war
from organiser.roster.importing import link_rows
from organiser.summary import length_sentences
from seasons.by_hand import turn_by_hand
from seasons.lifecycle import end_season, pause_season, resume_season, start_season
from seasons.plans import changed_timetable, find_preset, listed_times
from seasons.presets import presets
from seasons.rule_changes.services import change_rules, preview_rules

STEPS = {
    "start": (start_season, "start the season that is being prepared"),
    "turn": (turn_by_hand, "run a turn now; with no server running, also fight its battles"),
    "pause": (pause_season, "stop turns, research and battle clocks"),
    "resume": (resume_season, "go on after a pause"),
    "end": (end_season, "end the season; the clan with most planets wins"),
}


class Command(commands.Command):
    needs_site = True
    help = "Creates, starts, pauses, resumes or ends the season, runs a turn, or changes the rules."

    def add_arguments(self, parser: ArgumentParser) -> None:
        steps = parser.add_subparsers(dest="step", required=True)
        _add_creation_arguments(steps.add_parser("create", help="prepare a new season, once the last one has ended"))
        add = steps.add_parser("rules", help="change the season's rules; running battles keep theirs").add_argument
        add("file", metavar="FILE", help="TOML that states what differs from the present rules")
        add("--dry-run", action="store_true", help="only say what differs and what would follow")
        add("--note", default="", metavar="TEXT", help="a word to the players, shown beside the change")
        for name, (_, description) in STEPS.items():
            steps.add_parser(name, help=description)

    def handle(self, *, step: str, **options: Any) -> None:
        if step == "create":
            self._create(_plan(options), send_email=not options["no_email"])
            return
        if step == "rules":
            self._change_rules(read_path(options["file"]), note=options["note"], dry_run=options["dry_run"])
            return
        STEPS[step][0]()
        self.stdout.write(_describe(require_season()))

    def _change_rules(self, file: bytes, *, note: str, dry_run: bool) -> None:
        season = require_season()
        rules, based_on = read_ruleset(file, base=season.rules), season.ruleset_id
        if rules == season.rules:
            self.stdout.write("The rules already say that.")
            return
        if dry_run:
            report = preview_rules(season=season, rules=rules, based_on=based_on)
        else:
            report = change_rules(season=season, rules=rules, based_on=based_on, note=note)
        outcome = "A dry run: nothing was changed." if dry_run else f"The rules of {season.name} are changed."
        self.stdout.write("\n".join([*map(str, report.differences), *report.consequences, outcome]))

    def _create(self, war: WarPlan, *, send_email: bool) -> None:
        season, newcomers = create_war(plan=war, send_email=send_email)
        plan = war.season
        length, warnings = length_sentences(plan.preset, plan.rules, plan.timetable, clock.now())
        self.warn([*war.warnings, *warnings])
        contents = f"{len(plan.galaxy.planets)} planets, {len(plan.galaxy.links)} links and {plan.ai_clans} AI clans"
        created = f"Created {season.name} with {contents}. Start it with `season start`. {length}".strip()
        if war.roster is None:
            self.stdout.write(created)
        else:  # Standard output is the file to hand out.
            self.stderr.write(f"{created}\n{war.roster.summary}", str)
            self.stdout.write("".join(csv_chunks(link_rows(newcomers))))


def _add_creation_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--preset", default="", metavar="NAME", help=f"{', '.join(presets())} (default: the standard rules)")
    add(
        "--battle-rules",
        default="",
        choices=BATTLE_NUMBERS,
        help="the numbers of the lane battle (default: the preset's)",
    )
    add("--galaxy", metavar="FILE", help="CSV, JSON or PlanetWars XML (default: a generated galaxy)")
    add("--planets", type=int, metavar="N", help="the size of a generated galaxy")
    add("--ruleset", metavar="FILE", help="TOML that states what differs from the preset's rules")
    add("--roster", metavar="FILE", help="CSV of players and factions; the new players' links are printed as CSV")
    add("--no-email", action="store_true", help="send no links, even if the site can")
    add("--homes", type=int, default=0, metavar="N", help="deal each faction N planets, if the galaxy names no owners")
    add("--backdrop", metavar="FILE", help="a PNG, JPEG or WebP picture to lay behind the map")
    add("--house-rules", metavar="FILE", help="Markdown")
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


def _plan(options: dict[str, Any]) -> WarPlan:
    timetable = changed_timetable(
        find_preset(options["preset"]).timetable,
        every_seconds=options["turn_seconds"],
        **listed_times(" ".join(map(str, options["times"] or ()))),
        time_zone=options["time_zone"],
        quiet_from=options["quiet_hours"][0],
        quiet_until=options["quiet_hours"][1],
        ends_at=options["ends_at"],
    )
    paths = {key: options[key] for key in ("galaxy", "ruleset", "roster", "backdrop")}
    files: dict[str, Any] = {f"{key}_file": read_path(path) for key, path in paths.items() if path is not None}
    return plan_war(
        timetable=timetable,
        house_rules=decode(read_path(options["house_rules"])) if options["house_rules"] else "",
        battle_rules=options["battle_rules"],
        **files,
        **{key: options[key] for key in ("preset", "planets", "seed", "name", "ai_clans", "ai_players", "homes")},
    )


def _describe(season: Season) -> str:
    state = f"{season.name} is {season.status}, at turn {season.turn}."
    if season.status == Season.Status.RUNNING:
        return f"{state} The next turn is at {season.next_turn_at:%Y-%m-%d %H:%M:%S %Z}."
    return state
