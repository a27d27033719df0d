"""The site's processes, and a supervisor that starts each one again when it has died."""

import os
import signal
import sys
from contextlib import suppress

import psutil

from tests.support.services import free_port
from tests.support.site import ROOT, SiteProcess

# A role that starts while the database is away says so and stops, for its supervisor to try again.
NO_DATABASE = "CommandError: Cannot use the database"
# So does Celery, if a child is killed before the worker has finished starting.
CHILD_KILLED_AT_START = ("signal 9 (SIGKILL)", "Could not start worker processes")


class Role:
    def __init__(self, cluster, kind, *arguments):
        self.cluster, self.kind, self.arguments = cluster, kind, arguments
        self.site = None

    def start(self):
        cluster = self.cluster
        cluster.started += 1
        entry = ["-m", "tests.crash.role", cluster.without] if cluster.without else [ROOT / "manage.py"]
        log = cluster.logs / f"{cluster.started:03}-{self.kind}.log"
        self.site = SiteProcess([sys.executable, *entry, self.kind, *self.arguments], cluster.environment, log)

    def is_working(self):
        """Past its start-up, so that a kill hits work in hand."""
        if self.site.process.poll() is not None:
            return False
        if self.kind == "web":
            return "running at" in self.site.output
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(self.site.process.pid)
            return bool(process.children()) if self.kind == "worker" else process.num_threads() > 1
        return False

    def failed_to_start(self):
        output = self.site.output
        return NO_DATABASE in output or all(words in output for words in CHILD_KILLED_AT_START)

    def kill(self):
        """The process and its children, which are a group of their own."""
        if self.site:
            with suppress(ProcessLookupError):
                os.killpg(self.site.process.pid, signal.SIGKILL)
            self.site.process.wait()


class Cluster:
    def __init__(self, *, database, broker, environment, logs, without, problems):
        self.database, self.broker, self.logs, self.without, self.problems = database, broker, logs, without, problems
        self.environment = {**environment, "PYTHONPATH": str(ROOT)}
        self.started = 0
        self.ports = [free_port(), free_port()]
        self.roles = [
            *(Role(self, "web", "--port", port) for port in self.ports),
            *(Role(self, "worker", "--processes", 2) for _ in range(2)),
            *(Role(self, "scheduler") for _ in range(2)),
        ]

    def start(self):
        for role in self.roles:
            role.start()

    def stop(self):
        for role in self.roles:
            role.kill()

    def supervise(self):
        for role in self.roles:
            if (status := role.site.process.poll()) is not None:
                if not role.failed_to_start():
                    self.problems.append(f"a {role.kind} stopped by itself with status {status}: {role.site.log.name}")
                role.kill()
                role.start()

    def is_working(self):
        return all(role.is_working() for role in self.roles)
