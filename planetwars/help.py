"""What `help` prints: the product's commands first, and Django's after them."""

import textwrap

from django.core.management import BaseCommand, get_commands, load_command_class

from planetwars.settings.environment import PACKAGES

FIRST = ("demo", "serve", "season")


def main_help(program: str) -> str:
    commands = get_commands()
    ours = [name for name, app in commands.items() if app in PACKAGES and name != "migrate"]
    ordered = [*FIRST, *sorted(set(ours) - set(FIRST))]
    lines = [f"  {name:<10} {_summary(load_command_class(commands[name], name))}" for name in ordered]
    if program == "manage.py":
        lines += [
            f"  {'test':<10} Runs the tests.",
            f"  {'crashtest':<10} Kills a site's processes while it is played.",
        ]
    others = textwrap.wrap(
        ", ".join(sorted(commands.keys() - {*ours, "test"})), initial_indent="  ", subsequent_indent="  "
    )
    closing = f"`{program} help COMMAND` gives a command's options."
    return "\n".join(["PlanetWars:", *lines, "", "Django and its libraries:", *others, "", closing])


def _summary(command: BaseCommand) -> str:
    return str(command.help).partition(". ")[0].removesuffix(".") + "."
