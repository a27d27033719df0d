from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from core.processes import commands
from planetwars.backup import save_backup, schema


class Command(commands.Command):
    help = "Writes the whole site to one file, also while it runs. The file holds every secret of the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, or an earlier backup to replace")

    def handle(self, *, file: Path, **options: Any) -> None:
        _require_site()
        with self.progress("Saving rows") as advance:
            manifest = save_backup(file, advance)
        self.stdout.write(f"Saved {manifest.rows:,} rows and {len(manifest.uploads):,} uploaded files to {file}.")
        if left_out := sorted({app for app, _ in schema.applied_migrations() if not schema.is_switched_on(app)}):
            self.stderr.write(
                f"It leaves out the tables of {' and '.join(left_out)}, which are switched off. "
                "To keep Discord sign-ins, set DISCORD_CLIENT_ID and DISCORD_CLIENT_SECRET as for the server."
            )


def _require_site() -> None:
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        raise CommandError(f"There is no site in {settings.HOME}. Set PLANETWARS_HOME as for the server.")
    if settings.SECRET_KEY_FILE and not settings.SECRET_KEY_FILE.exists():
        raise CommandError(
            f"The site's secret key is not in {settings.HOME}. Set SECRET_KEY or PLANETWARS_HOME as for the server."
        )
