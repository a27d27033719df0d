from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from core.processes import commands
from planetwars.backup import archive, restore_backup


class Command(commands.Command):
    help = "Fills an empty site from a backup, on either database. If it refuses, it has changed nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="what `backup` wrote")

    def handle(self, *, file: Path, **options: Any) -> None:
        with self.progress("Restoring rows") as advance:
            manifest, key = restore_backup(file, advance)
        contents = f"{manifest.rows:,} rows and {len(manifest.uploads):,} uploaded files"
        self.stdout.write(f"Restored {contents}, as they were at {manifest.created_at:%Y-%m-%d %H:%M:%S %Z}.")
        if not settings.SECRET_KEY_FILE and key != settings.SECRET_KEY:
            self.stderr.write(
                "SECRET_KEY is not the backup's, so players must sign in again and guests lose their accounts. "
                f"To prevent that, set it to the text of `{archive.SECRET_KEY}` in the backup, which is a ZIP file."
            )
