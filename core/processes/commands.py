"""The base of our management commands: a mistake gets one clear message and status 1, never a traceback."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, OperationalError, ProgrammingError, connection

from core.actions.refusals import Refusal
from core.files import FileError
from core.processes.site_setup import has_pending_migrations, prepare_site


class Command(BaseCommand):
    """Subclasses set `needs_site` to have the data folder made and the database migrated before `handle`."""

    needs_site = False
    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        with plain_errors():
            if self.needs_site:
                prepare_site()
            return super().execute(*args, **options)

    def run_from_argv(self, argv: list[str]) -> None:
        try:
            super().run_from_argv(argv)
            sys.stdout.flush()
        except BrokenPipeError:  # The reader, such as `head`, has seen enough.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)

    def warn(self, warnings: Iterable[str]) -> None:
        for warning in warnings:
            self.stderr.write(f"Warning: {warning}", self.style.WARNING)

    @contextmanager
    def progress(self, description: str, total: int | None = None) -> Iterator[Callable[..., None]]:
        """Show a bar on a terminal's standard error. Yields `advance(steps=1)`."""
        if not self.stderr.isatty():
            yield lambda steps=1: None
            return
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(description, total=total)
            yield lambda steps=1: bar.advance(task, steps)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turn what a user can put right into a `CommandError`. Bugs keep their traceback."""
    try:
        yield
    except (Refusal, FileError) as error:
        raise CommandError(str(error)) from error
    except DatabaseError as error:
        if explanation := _explain(error):
            raise CommandError(explanation) from error
        raise


def _explain(error: DatabaseError) -> str | None:
    cause = str(error).strip().partition("\n")[0]
    if connection.vendor == "sqlite" and not settings.HOME.exists():
        return f"There is no site in {settings.HOME} yet. Start one with `serve`, or set PLANETWARS_HOME."
    if isinstance(error, ProgrammingError) and "permission denied" in cause:
        return f"The database user lacks a right: {cause}"
    if _lacks_tables():
        return "The database is not up to date. Run `migrate`, or start the site with `serve`."
    if isinstance(error, OperationalError) or type(error) is DatabaseError:
        return f"Cannot use the database {connection.settings_dict['NAME']}: {cause}"
    return None


def _lacks_tables() -> bool:
    try:
        return has_pending_migrations()
    except DatabaseError:
        return False
