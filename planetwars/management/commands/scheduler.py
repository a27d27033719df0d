from typing import Any

from core.processes import commands
from planetwars.runner.lifetime import Lifetime
from planetwars.runner.scheduler import running_scheduler
from planetwars.runner.site import require_redis


class Command(commands.Command):
    help = "Asks the workers each second to send what is due. It is safe to run several."

    def handle(self, **options: Any) -> None:
        require_redis("scheduler")
        lifetime = Lifetime()
        with running_scheduler() as thread:
            lifetime.wait([thread])
