from argparse import ArgumentParser
from typing import Any

from core.processes import commands
from planetwars.runner.site import add_address_arguments, require_redis, run_site


class Command(commands.Command):
    help = "Migrates, then serves pages, the API and sockets, leaving tasks to `worker` and `scheduler`."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_arguments(parser)

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        require_redis("web")
        run_site(host=host, port=port, web_only=True)
