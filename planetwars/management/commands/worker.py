import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from core.processes import commands
from core.processes.site_setup import prepare_site
from planetwars.celery import BACKGROUND, DEFAULT, QUEUES, SWEEP
from planetwars.runner.site import require_redis
from planetwars.runner.worker import run_forking_worker

QUEUES_BY_CHOICE = {"all": QUEUES, DEFAULT: (DEFAULT, SWEEP), BACKGROUND: (BACKGROUND,)}


class Command(commands.Command):
    help = "Migrates, then runs a Celery worker."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--queue",
            choices=QUEUES_BY_CHOICE,
            default="all",
            help="`default` is turns and battles; `background` is odds, email and webhooks",
        )
        parser.add_argument("--processes", type=int, help="default: one for each core")

    def handle(self, *, queue: str, processes: int | None, **options: Any) -> None:
        require_redis("worker")
        if processes is not None and processes < 1:
            raise CommandError("--processes must be at least 1.")
        prepare_site()
        sys.exit(run_forking_worker(queues=QUEUES_BY_CHOICE[queue], processes=processes))
