from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from core.processes import commands
from seasons.audit import audit_site


class Command(commands.Command):
    help = "Checks the stored world's invariants, also while the site runs. Status 1 names what is wrong."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--replays", action="store_true", help="also play every stored battle again")

    def handle(self, *, replays: bool, **options: Any) -> None:
        with self.progress("Auditing"):
            problems = audit_site(replays=replays)
        if problems:
            raise CommandError("\n".join(["The audit failed.", *problems]))
        self.stdout.write("The audit passed.")
