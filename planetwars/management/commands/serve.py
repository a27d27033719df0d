from argparse import ArgumentParser
from typing import Any

from core.processes import commands
from planetwars.runner.site import add_address_arguments, run_site


class Command(commands.Command):
    help = "Migrates, then runs the web server, the worker and the scheduler in one process."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_arguments(parser)

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        run_site(host=host, port=port)
