import threading
from argparse import ArgumentParser
from typing import Any

from core.files import read_path
from core.processes import commands
from planetwars.runner.site import add_address_arguments, run_site
from seasons.demo import Demo


class Command(commands.Command):
    help = "Serves a young season of AI clans that anyone may join. Run again, it carries on."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_arguments(parser)
        parser.add_argument("--galaxy", metavar="FILE", help="JSON or PlanetWars XML (default: a generated galaxy)")
        parser.add_argument("--turn-seconds", type=int, metavar="N", help="the time between turns (default: 20)")
        parser.add_argument("--seed", type=int, metavar="N", help="decides all chance (default: a secret one)")

    def handle(self, *, galaxy: str | None, turn_seconds: int | None, seed: int | None, **options: Any) -> None:
        demo = Demo(None if galaxy is None else read_path(galaxy), turn_seconds, seed)
        if demo != Demo():
            demo.plan()  # A mistake shows before anything is stored, also if this run only carries on.
        stopping = threading.Event()

        def prepare() -> None:
            if not demo.open() and (galaxy is not None or seed is not None):
                self.stdout.write("The last run's season carries on; --galaxy and --seed apply from the next one.")
            threading.Thread(target=demo.renew_until, args=(stopping,), name="demo", daemon=True).start()

        try:
            run_site(host=options["host"], port=options["port"], prepare=prepare)
        finally:
            stopping.set()
