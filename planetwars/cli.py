"""The `planetwars` command. Compute processes import this module too, so Django is imported only in `main`."""

import os
import sys
from pathlib import Path


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "planetwars.settings")
    if sys.argv[1:2] in (["test"], ["crashtest"]):
        sys.exit(f"The tests come with the source: run `python3 manage.py {sys.argv[1]}` in a checkout.")
    try:
        _run()
    except KeyboardInterrupt:
        sys.exit(130)


def _run() -> None:
    import django
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import CommandError, execute_from_command_line

    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(str(error))

    from core.actions.jobs import send_to_workers
    from core.processes.commands import plain_errors

    if sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
        from planetwars.help import main_help

        print(main_help(Path(sys.argv[0]).name))
        return
    # An embedded server cannot hear this process, so leave due jobs for its sweep to find.
    send_to_workers(not settings.EMBEDDED)
    try:
        with plain_errors():  # Django's own commands get the clear messages too.
            execute_from_command_line(sys.argv)
    except CommandError as error:
        sys.exit(f"CommandError: {error}")
