"""A private PostgreSQL and Redis on loopback, which can be killed and started again.

`python -m tests.support.services COMMAND...` runs a command with DATABASE_URL and REDIS_URL set to fresh ones.
"""

import os
import random
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg
import redis

from tests.support.certificates import authority_file, server_file

START_SECONDS = 60

_ports = iter(random.SystemRandom().sample(range(20000, 32000), 1000))


def free_port():
    """Below the ports that systems lend to outgoing connections, one of which could take it during a restart."""
    for port in _ports:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise RuntimeError("No port is free.")


def find_program(name):
    """On PATH, or where Debian keeps servers."""
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), key=lambda path: float(path.parts[-3]))
    if program := shutil.which(name) or shutil.which(name, path="/usr/sbin") or (debian and str(debian[-1])):
        return program
    raise SystemExit(f"Cannot find `{name}`. Install PostgreSQL and Redis, and put their programs on PATH.")


class Service:
    """A context manager around one server process and its scratch folder."""

    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="planetwars-service-"))
        self.process = None
        self.run_as = {}

    def give_up_root(self):
        """For a server that refuses to run as root."""
        if os.geteuid() == 0:
            shutil.chown(self.folder, "nobody")
            self.run_as = {"user": "nobody"}

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        """Returns once the server answers."""
        log = self.folder / "log"
        with log.open("a") as output:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=output, stderr=output, start_new_session=True, **self.run_as
            )
        deadline = time.monotonic() + START_SECONDS
        while not self.answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{type(self).__name__} did not start:\n{log.read_text()}")
            time.sleep(0.05)

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.send_signal(self.stop_signal)
            self.process.wait()

    def kill(self):
        """`kill -9` the server and its children, as a power cut would."""
        server = psutil.Process(self.process.pid)
        server.suspend()  # So that it starts no child that the list would miss.
        children = server.children(recursive=True)
        for process in (server, *children):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        while any(map(is_alive, children)):
            time.sleep(0.01)


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Postgres(Service):
    """`durable=False` skips waiting for the disk, which suits tests that kill nothing."""

    stop_signal = signal.SIGINT

    def __init__(self, durable=True, tls=False):
        super().__init__()
        self.durable = durable
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        self.give_up_root()
        self.tls = tls
        if tls:
            key = Path(shutil.copy(server_file(), self.folder))
            key.chmod(0o600)
            os.chown(key, self.folder.stat().st_uid, -1)

    def command(self):
        data = self.folder / "data"
        if not data.exists():
            options = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
            initdb = [find_program("initdb"), *options, data]
            subprocess.run(initdb, check=True, cwd=self.folder, stdout=subprocess.DEVNULL, **self.run_as)
        options = ["listen_addresses=127.0.0.1", "unix_socket_directories=", "max_connections=200"]
        if self.tls:
            options += ["ssl=on", "ssl_cert_file=../server.pem", "ssl_key_file=../server.pem"]
        if not self.durable:
            options += ["fsync=off", "synchronous_commit=off", "full_page_writes=off"]
        return [find_program("postgres"), "-D", data, "-p", str(self.port), *(f"--{option}" for option in options)]

    def answers(self):
        try:
            psycopg.connect(self.url, connect_timeout=2).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Service):
    """Keeps nothing on disk, so a restart loses its data."""

    def __init__(self, tls=False):
        super().__init__()
        self.tls = tls
        self.url = f"{'rediss' if tls else 'redis'}://127.0.0.1:{self.port}/0"

    def command(self):
        listening = ["--port", str(self.port)]
        if self.tls:
            listening = ["--port", "0", "--tls-port", str(self.port), "--tls-auth-clients", "no"]
            listening += ["--tls-cert-file", server_file(), "--tls-key-file", server_file()]
        return [find_program("redis-server"), "--bind", "127.0.0.1", *listening, "--save", ""]

    def answers(self):
        try:
            trust = {"ssl_ca_certs": authority_file()} if self.tls else {}
            with redis.Redis.from_url(self.url, **trust) as client:
                return client.ping()
        except redis.RedisError:
            return False


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    with Postgres(durable=False) as database, Redis() as broker:
        sys.exit(
            subprocess.call(sys.argv[1:], env={**os.environ, "DATABASE_URL": database.url, "REDIS_URL": broker.url})
        )
