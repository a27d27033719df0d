"""Plays a season on a private PostgreSQL and Redis while killing its processes, then checks that nothing is amiss."""

import os
import shutil
import signal
import sys
import tempfile
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import ExitStack
from pathlib import Path

import django

from tests.crash.cluster import Cluster
from tests.crash.link import Record
from tests.crash.role import SWITCHES
from tests.support.services import Postgres, Redis

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
SHOWN_PROBLEMS = 20
SITE_VARIABLES = ("PLANETWARS_", "DISCORD_", "EMAIL_", "SECRET_KEY", "ALLOWED_HOSTS", "DEBUG")


def main():
    options = read_options()
    for number in STOP_SIGNALS:
        signal.signal(number, _stop)
    record, logs = Record(), Path(tempfile.mkdtemp(prefix="planetwars-crash-logs-"))
    try:
        summary = _run(options, record, logs)
    finally:
        if not record.problems:
            shutil.rmtree(logs)
    print(*summary, sep="\n")
    if problems := list(dict.fromkeys(record.problems)):
        print(f"FAILED with {len(problems)} problems. The logs are in {logs}", *problems[:SHOWN_PROBLEMS], sep="\n- ")
        sys.exit(1)
    print("Passed: every action, battle and turn is there once, and the audit holds.")


def read_options():
    parser = ArgumentParser(prog="manage.py crashtest", description=__doc__)
    add = parser.add_argument
    add("--actions", type=_between(10, 10**6), default=10_000, help="at least so many (default %(default)s)")
    add("--kills", type=_between(0, 10**4), default=100, help="default %(default)s")
    add("--clients", type=_between(10, 200), default=50, help="default %(default)s")
    add("--seed", type=int, default=1, help="decides the galaxy, the kills and the clients' choices")
    add("--without", choices=SWITCHES, help="switch a safeguard off, to see the test fail")
    add("--minutes", type=_between(1, 1440), default=120, help="fail if the run takes longer (default %(default)s)")
    add("--patience", type=_between(5, 3600), default=300, help="seconds to wait for any one thing (%(default)s)")
    return parser.parse_args()


def _between(least, most):
    def number(text):
        if not least <= int(text) <= most:
            raise ArgumentTypeError(f"must be from {least} to {most}")
        return int(text)

    return number


def _run(options, record, logs):
    with ExitStack() as running:
        home = running.enter_context(tempfile.TemporaryDirectory(prefix="planetwars-crash-"))
        database, broker = running.enter_context(Postgres()), running.enter_context(Redis())
        environment = {
            "DJANGO_SETTINGS_MODULE": "planetwars.settings",
            "DATABASE_URL": database.url,
            "REDIS_URL": broker.url,
            "PLANETWARS_HOME": home,
            "PLANETWARS_RATE_LIMITS": "off",
            "PLANETWARS_LOG_LEVEL": "warning",
            "PLANETWARS_LOG_FORMAT": "text",
        }
        for name in [name for name in os.environ if name.startswith(SITE_VARIABLES)]:
            del os.environ[name]  # A real site's must not reach this one.
        os.environ.update(environment)
        django.setup()
        from tests.crash.trial import run_trial

        cluster = Cluster(
            database=database,
            broker=broker,
            environment=environment,
            logs=logs,
            without=options.without,
            problems=record.problems,
        )
        running.callback(cluster.stop)
        running.callback(_ignore_signals)
        return run_trial(cluster, record, options)


def _stop(number, frame):
    _ignore_signals()
    print("Stopping everything that this run started.", file=sys.stderr)
    sys.exit(128 + number)


def _ignore_signals():
    """Nothing may interrupt the cleaning up. Children would inherit SIG_IGN, so this is a handler."""
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *unused: None)


if __name__ == "__main__":
    main()
