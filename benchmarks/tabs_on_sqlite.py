"""The scene of `benchmarks.support.audience`, with `serve` on SQLite."""

import sys
import tempfile
from pathlib import Path

from django.core.management import call_command

from benchmarks.support.services import use_services
from tests.support.site import ROOT, SiteProcess


def main() -> bool:
    with tempfile.TemporaryDirectory() as home:
        use_services("", "", home)
        from benchmarks.support import audience
        from core.actions import jobs

        call_command("migrate", verbosity=0)
        jobs.send_to_workers(False)
        people = audience.prepare()
        web = SiteProcess([sys.executable, ROOT / "manage.py", "serve", "--port", 0], {}, Path(home, "log"))
        try:
            return audience.measure(web, people, use_database=lambda: None)
        finally:
            web.destroy()


if __name__ == "__main__":
    sys.exit(not main())
