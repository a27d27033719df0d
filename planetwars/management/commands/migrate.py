from typing import Any

from django.core.management.commands import migrate

from core.processes.locks import migration_lock
from core.processes.site_setup import prepare_home


class Command(migrate.Command):
    """Django's own, made safe for a first run and for replicas that start together."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        prepare_home()
        with migration_lock():
            return super().execute(*args, **options)
