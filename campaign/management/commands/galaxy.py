import sys
from argparse import ArgumentParser
from typing import Any

from campaign.galaxy import galaxy_json, generate_galaxy
from campaign.galaxy.reading import read_galaxy_file
from core.files import read_path, read_upload
from core.files.rulesets import read_ruleset
from core.processes import commands
from core.ruleset import standard


class Command(commands.Command):
    help = "Checks and converts a galaxy file, or generates a galaxy. Prints it as JSON."

    def add_arguments(self, parser: ArgumentParser) -> None:
        source = parser.add_mutually_exclusive_group()
        source.add_argument("file", nargs="?", metavar="FILE", help="CSV, JSON or PlanetWars XML; - is standard input")
        source.add_argument("--planets", type=int, metavar="N", help="generate N planets (default: the ruleset's)")
        parser.add_argument("--seed", type=int, default=0, metavar="N", help="decides all that is dealt (default: 0)")
        parser.add_argument("--ruleset", metavar="FILE", help="TOML that states what differs from the standard rules")

    def handle(self, *args: Any, **options: Any) -> None:
        rules = standard() if options["ruleset"] is None else read_ruleset(read_path(options["ruleset"]))
        if options["file"] is None:
            planets = rules.galaxy.planets if options["planets"] is None else options["planets"]
            galaxy = generate_galaxy(planets=planets, seed=options["seed"], rules=rules)
        else:
            data = read_upload(sys.stdin.buffer) if options["file"] == "-" else read_path(options["file"])
            galaxy, warnings, _fit = read_galaxy_file(data, seed=options["seed"], rules=rules)
            self.warn(warnings)
        # Escaped, so that no name is lost where standard output is not UTF-8, as in a Windows pipe.
        self.stdout.write(galaxy_json(galaxy, ascii_only=True))
