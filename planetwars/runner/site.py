"""Starts a site, for `serve`, `demo` and `web`."""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from accounts.services.first_admin import first_admin_path
from core.actions.jobs import release_leases, send_to_workers
from core.processes.compute import computing_in_subprocesses
from core.processes.locks import LockTaken, server_lock
from core.processes.site_setup import prepare_home, prepare_site
from planetwars.runner.interpreter import settle_interpreter
from planetwars.runner.lifetime import Lifetime
from planetwars.runner.scheduler import running_scheduler
from planetwars.runner.web import adopt_address, listen, running_web
from planetwars.runner.worker import THREADS_BY_QUEUE, running_worker


def add_address_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="where to listen; 0.0.0.0 admits other machines")
    parser.add_argument("--port", type=int, default=8000, help="default 8000; 0 takes any free port")


def run_site(*, host: str, port: int, prepare: Callable[[], None] | None = None, web_only: bool = False) -> None:
    """Migrate, call `prepare`, and serve until Ctrl-C or SIGTERM."""
    with ExitStack() as running:
        listener = running.enter_context(listen(host, port))
        adopt_address(listener)
        prepare_home()
        if settings.EMBEDDED:
            running.enter_context(_only_server())
        prepare_site()
        if prepare:
            prepare()
        if settings.EMBEDDED:
            release_leases()  # Whatever the last run had sent was lost with its memory.
        send_to_workers(True)
        greeting = _greeting()
        running.enter_context(_pooled_connections())

        lifetime = Lifetime()
        parts = [] if web_only else [running_worker(), running_scheduler()]
        if not web_only:
            running.enter_context(computing_in_subprocesses())
        threads = [running.enter_context(part) for part in (*parts, running_web(listener))]
        settle_interpreter()
        print(greeting, flush=True)
        lifetime.wait(threads)


def require_redis(role: str) -> None:
    if settings.EMBEDDED:
        raise CommandError(
            f"`{role}` reaches the other roles through Redis. Set REDIS_URL, or run them all with `serve`."
        )


def _greeting() -> str:
    lines = [f"PlanetWars is running at {settings.SITE_URL}/ (Ctrl-C stops it)."]
    if not settings.DATABASE_URL:
        lines.append(f"Its data is in {settings.HOME}")
    if settings.EMAIL_ENABLED and settings.DEFAULT_FROM_EMAIL == settings.SENDER_OF_LAST_RESORT:
        lines.append(f"Email goes out from {settings.DEFAULT_FROM_EMAIL}, which many servers refuse. Set EMAIL_FROM.")
    if path := first_admin_path():
        lines.append(f"Create the admin with this link, which works once: {settings.SITE_URL}{path}")
    return "\n".join(lines)


@contextmanager
def _only_server() -> Iterator[None]:
    try:
        with server_lock(wait_seconds=1):
            yield
    except LockTaken:
        raise CommandError(
            f"Another PlanetWars server is using {settings.HOME}. Stop it, or set PLANETWARS_HOME to another folder."
        ) from None


@contextmanager
def _pooled_connections() -> Iterator[None]:
    """On PostgreSQL, let this process's threads share a pool. Workers that fork must not have one."""
    connection.close()
    if connection.vendor != "postgresql":
        yield
        return
    threads = settings.PAGE_THREADS + settings.WRITE_THREADS + settings.DISCORD_THREADS + sum(THREADS_BY_QUEUE.values())
    # `core.postgresql` checks what the pool hands out.
    connection.settings_dict.update(CONN_MAX_AGE=0, CONN_HEALTH_CHECKS=False)
    connection.settings_dict["OPTIONS"]["pool"] = {
        "min_size": 2,
        "max_size": threads + 1,
        "timeout": 3,
        "reconnect_timeout": 3,
    }
    try:
        yield
    finally:
        connection.close_pool()  # type: ignore[attr-defined]
