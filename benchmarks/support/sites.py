"""Sites side by side on the benchmark's servers: each has a database, and may have processes."""

import http.client
import itertools
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from urllib.parse import urlsplit

import psutil
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

from core.actions import jobs
from tests.support.site import ROOT, SiteProcess

_SERVER = settings.DATABASES[DEFAULT_DB_ALIAS]
_site_numbers, _process_numbers = itertools.count(), itertools.count()


class Site:
    """Empty, or a copy of another. This process shares its Redis database with the first site that it makes."""

    def __init__(self, copy_of: "Site | None" = None) -> None:
        number = next(_site_numbers)
        self.name = f"site{number}"
        self.redis_url = f"{settings.REDIS_URL.rpartition('/')[0]}/{number}"
        if copy_of:
            copy_of.connection.close()
        with closing(_connect("template1")) as server, server.cursor() as cursor:
            cursor.execute(f"CREATE DATABASE {self.name} TEMPLATE {copy_of.name if copy_of else _SERVER['NAME']}")
        self.connection = _connect(self.name)
        self.use()

    def use(self) -> None:
        """Point this process's queries here. Its jobs wait until the benchmark runs or sends them."""
        connections[DEFAULT_DB_ALIAS] = self.connection
        jobs.send_to_workers(False)

    def cpu_seconds(self) -> float:
        """Of this process and its connection's PostgreSQL process. Unlike the clock, it holds on a busy machine."""
        self.connection.ensure_connection()
        backend = psutil.Process(self.connection.connection.info.backend_pid).cpu_times()
        return time.process_time() + backend.user + backend.system

    @contextmanager
    def running(self, *arguments: object) -> Iterator[SiteProcess]:
        """A management command, such as `worker`, in a process of its own."""
        environment = {
            "DJANGO_SETTINGS_MODULE": settings.SETTINGS_MODULE,
            "DATABASE_URL": f"{settings.DATABASE_URL.rpartition('/')[0]}/{self.name}",
            "REDIS_URL": self.redis_url,
        }
        log = settings.HOME / f"process-{next(_process_numbers)}.log"
        process = SiteProcess([sys.executable, ROOT / "manage.py", *arguments], environment, log)
        try:
            yield process
        finally:
            process.destroy()

    def web(self) -> AbstractContextManager[SiteProcess]:
        return self.running("web", "--host", "127.0.0.1", "--port", 0)


class Visitor:
    """One kept-alive connection to a web process, as light a client as there is."""

    def __init__(self, web: SiteProcess) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", urlsplit(web.url).port, timeout=60)
        self._used_at = 0.0

    def get(self, address: str, **headers: str) -> tuple[int, float]:
        """The status, and the seconds until the whole answer was here."""
        if time.perf_counter() - self._used_at > 2:  # The server hangs up on an idle connection.
            self._connection.close()
            self._connection.connect()
        began = time.perf_counter()
        self._connection.request("GET", address, headers={"Accept-Encoding": "gzip", **headers})
        response = self._connection.getresponse()
        response.read()
        self._used_at = time.perf_counter()
        if response.status >= 500:
            raise RuntimeError(f"{address} answered {response.status}.")
        return response.status, self._used_at - began


def _connect(name: str) -> BaseDatabaseWrapper:
    return ConnectionHandler({DEFAULT_DB_ALIAS: {**_SERVER, "NAME": name}}).create_connection(DEFAULT_DB_ALIAS)
