from argparse import ArgumentParser
from typing import Any

from core.files import read_path
from core.files.exports import csv_chunks
from core.processes import commands
from organiser.roster.importing import import_roster, link_rows
from organiser.roster.planning import RosterPlan, plan_roster


class Command(commands.Command):
    help = "Imports players and factions from a CSV file. Prints the new players' links as CSV."
    needs_site = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="CSV: name, clan, tag, role, email, discord_id, game_name")
        parser.add_argument("--dry-run", action="store_true", help="print what would change, and store nothing")
        parser.add_argument("--no-email", action="store_true", help="send no links, even if the site can")

    def handle(self, *args: Any, **options: Any) -> None:
        plan = plan_roster(read_path(options["file"]))
        self.warn(plan.warnings)
        if options["dry_run"]:
            self._preview(plan)
            return
        newcomers = import_roster(plan=plan, send_email=not options["no_email"])
        self.stderr.write(plan.summary, str)
        self.stdout.write("".join(csv_chunks(link_rows(newcomers))))

    def _preview(self, plan: RosterPlan) -> None:
        for faction in plan.factions:
            if faction.is_new or faction.is_retagged:
                self.stdout.write(f"{faction.name} [{faction.tag}]: {'new faction' if faction.is_new else 'new tag'}")
        for change in plan.changes:
            self.stdout.write(f"{change.entry.name}: {'; '.join(change.in_words())}")
        self.stdout.write(plan.summary)
