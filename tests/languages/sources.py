"""The source files that can hold texts, and the texts that gettext finds in them."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from babel.messages.pofile import read_po

from planetwars.settings.environment import PACKAGES

ROOT = Path(__file__).resolve().parents[2]


def python_files():
    return sorted(path for name in PACKAGES for path in (ROOT / name).rglob("*.py") if "migrations" not in path.parts)


def template_files():
    return sorted(path for path in (ROOT / "templates").rglob("*") if path.suffix in (".html", ".txt"))


def script_files():
    return sorted(path for path in (ROOT / "static").rglob("*.js") if path.relative_to(ROOT).parts[1] != "vendor")


def extract():
    """Each domain's texts. `makemessages` writes beside the files that it reads, so it is given a copy."""
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        (copy / "locale").mkdir()
        for path in (*python_files(), *template_files(), *script_files()):
            target = copy / path.relative_to(ROOT)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)
        found = {}
        for domain in ("django", "djangojs"):
            command = [sys.executable, "-m", "django", "makemessages", "-v0", "--domain", domain, "--locale", "de"]
            subprocess.run(command, cwd=copy, env=environment, check=True)
            with (copy / f"locale/de/LC_MESSAGES/{domain}.po").open("rb") as file:
                found[domain] = [message for message in read_po(file) if message.id]
        return found
