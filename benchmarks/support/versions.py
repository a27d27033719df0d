"""Whole sites in processes of their own, run from this checkout or from the first release."""

import io
import os
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.utils import ConnectionHandler

from tests.support.site import ROOT, SiteProcess

FIRST_RELEASE = "22fb9079dbd8f6af8a07fde9cad2e99dd66c395c"


def export_first_release(folder: Path) -> Path:
    """It needs a clone with its history."""
    archive = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


@dataclass
class VersionedSite:
    """On SQLite, unless `services` name a database and Redis."""

    source: Path
    home: Path
    services: dict[str, str]
    processes: list[SiteProcess] = field(default_factory=list)

    @property
    def environment(self) -> dict[str, str]:
        own = {"PYTHONPATH": str(self.source), "PLANETWARS_HOME": str(self.home), **self.services}
        return own | {"DJANGO_SETTINGS_MODULE": "planetwars.settings"}

    def run_script(self, script: str, *arguments: object) -> str:
        self.home.mkdir(exist_ok=True)
        environment = os.environ | self.environment
        # Each version installs the dependencies and test tools of its own lock file.
        subprocess.run([sys.executable, self.source / "manage.py", "test", "--version"], env=environment, check=True)
        command = [str(self.source / ".venv/bin/python"), "-P", script, *map(str, arguments)]
        return subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout

    def connect(self) -> None:
        """Point this thread's queries at the site's database."""
        name = self.services["DATABASE_URL"].rpartition("/")[2] if self.services else self.home / "planetwars.sqlite3"
        databases = {DEFAULT_DB_ALIAS: {**settings.DATABASES[DEFAULT_DB_ALIAS], "NAME": name}}
        connections[DEFAULT_DB_ALIAS] = ConnectionHandler(databases).create_connection(DEFAULT_DB_ALIAS)

    @contextmanager
    def running(self) -> Iterator[str]:
        """Gives the address. With services it runs one process of each role."""
        roles = [["web", "--port", "0"], ["worker"], ["scheduler"]] if self.services else [["serve", "--port", "0"]]
        with ExitStack() as started:
            for role in roles:
                command = [sys.executable, self.source / "manage.py", *role]
                self.processes.append(SiteProcess(command, self.environment, self.home / f"{role[0]}.log"))
                started.callback(self.processes[-1].destroy)
            yield self.processes[0].wait_until_healthy().url

    @property
    def log(self) -> str:
        return "".join(process.output for process in self.processes)
