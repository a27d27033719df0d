#!/usr/bin/env python3
"""Django's commands. On first use this makes .venv and installs the locked dependencies into it."""

import hashlib
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
OLDEST_PYTHON = (3, 11)


def main() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("PlanetWars needs Python 3.11 or newer, and this is Python " + sys.version.split()[0] + ".")
    testing = sys.argv[1:2] in (["test"], ["crashtest"])
    in_venv = Path(sys.prefix).resolve() == VENV.resolve()
    if in_venv or not is_installed() or (testing and not find_spec("pytest")):
        set_up(testing)
        keep_bytecode()
        if not in_venv:
            become([str(PYTHON), str(ROOT / "manage.py"), *sys.argv[1:]])
    if testing:
        os.chdir(ROOT)
        os.environ.pop("DJANGO_SETTINGS_MODULE", None)
        if sys.argv[1] == "crashtest":
            become([sys.executable, "-m", "tests.crash", *sys.argv[2:]])
        become([sys.executable, "-m", "pytest", *(sys.argv[2:] or ["-n", "auto", "--maxprocesses", "4"])])

    from planetwars import cli

    cli.main()


def is_installed() -> bool:
    from importlib.metadata import distributions

    return any(distributions(name="planetwars"))


def set_up(testing: bool) -> None:
    """Bring .venv up to uv.lock, unless its stamp says that it is."""
    wanted = hashlib.sha256((ROOT / "uv.lock").read_bytes()).hexdigest()
    stamps = [VENV / "runtime.stamp", VENV / "test.stamp"] if testing else [VENV / "runtime.stamp"]

    def is_current() -> bool:
        return PYTHON.exists() and all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps)

    if is_current():
        return
    try:
        # An empty SQLite file is the standard library's only lock that works on every system.
        with closing(sqlite3.connect(ROOT / ".venv.lock", timeout=3600, isolation_level=None)) as lock:
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
            if not is_current():
                install(["--group", "test"] if testing else [])
                for stamp in stamps:
                    stamp.write_text(wanted)
    except (OSError, sqlite3.Error) as error:
        sys.exit("Cannot set up " + str(VENV) + ": " + str(error) + ". Is the checkout writable?")
    except subprocess.CalledProcessError:
        sys.exit("Installing the dependencies failed, for the reason above. Put that right and run this again.")
    except KeyboardInterrupt:
        sys.exit(130)


def keep_bytecode() -> None:
    """Containers often forbid __pycache__ folders, which triples every start. Then keep the bytecode inside .venv."""
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        sys.pycache_prefix = os.environ.setdefault("PYTHONPYCACHEPREFIX", str(VENV / "bytecode"))
        sys.dont_write_bytecode = False


def install(groups: "list[str]") -> None:
    what = "the test tools" if groups else "the dependencies"
    print("Installing " + what + " into .venv; this happens once.", file=sys.stderr)
    if not PYTHON.exists():
        run(sys.executable, "-m", "venv", "--clear", "--without-pip", VENV)
    uv = shutil.which("uv", path=SCRIPTS) or shutil.which("uv")
    if not uv:
        pip_install("uv")
        uv = SCRIPTS / "uv"
    locked = ["--quiet", "--frozen", "--no-default-groups", "--python", PYTHON, *groups]
    try:
        run(uv, "sync", "--inexact", "--no-install-project", *locked)
    except subprocess.CalledProcessError:
        print("Trying pip, which may know a mirror or a certificate that uv does not.", file=sys.stderr)
        run(uv, "export", "--no-emit-project", "--output-file", VENV / "requirements.txt", *locked)
        pip_install("--requirement", VENV / "requirements.txt")


def pip_install(*arguments: object) -> None:
    if not shutil.which("pip3", path=SCRIPTS):
        if not find_spec("ensurepip"):
            sys.exit("This Python comes without pip. On Debian and Ubuntu: sudo apt install python3-venv")
        run(PYTHON, "-m", "ensurepip")
    run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *arguments)


def run(*command: object) -> None:
    """Run a step of the set-up, leaving standard input and output to the command that the user asked for."""
    environment = dict(os.environ, UV_PROJECT_ENVIRONMENT=str(VENV), VIRTUAL_ENV=str(VENV))
    words = [str(word) for word in command]
    subprocess.run(words, check=True, cwd=ROOT, env=environment, stdin=subprocess.DEVNULL, stdout=sys.stderr)


def become(command: "list[str]") -> None:
    if os.name == "nt":  # Windows cannot replace a process.
        # Ctrl-C reaches the child too, which stops in its own time. Interrupted here, `call` would kill it.
        signal.signal(signal.SIGINT, lambda number, frame: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main()
