"""Reads the environment, and finds the site's files. An empty variable counts as unset."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

env = environ.Env()
# Imports point from left to right.
PACKAGES = (
    "planetwars",
    "organiser",
    "discord_bot",
    "briefing",
    "notifications",
    "accounts",
    "seasons",
    "battles",
    "market",
    "campaign",
    "clans",
    "core",
)


def read_text(name: str) -> str:
    return os.environ.get(name, "").strip()


def read_number(name: str, default: int) -> int:
    text = read_text(name) or str(default)
    if not text.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {text!r}.")
    return int(text)


def read_choice(name: str, choices: tuple[str, ...], default: str) -> str:
    text = read_text(name).lower() or default
    if text not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {text!r}.")
    return text


def read_url(name: str, schemes: tuple[str, ...], example: str) -> str:
    text = read_text(name)
    try:
        parts = urlsplit(text)
        valid = parts.scheme in schemes and parts.port != 0
    except ValueError:
        valid = False
    if text and not valid:
        # The value is not repeated, since it may hold a password.
        raise ImproperlyConfigured(f"{name} must be a URL like {example}")
    return text


HOME = Path(read_text("PLANETWARS_HOME") or platformdirs.user_data_dir("planetwars")).expanduser().absolute()

_package = Path(__file__).resolve().parent.parent
# A wheel carries templates, static files and translations inside the package; a checkout has them beside it.
ASSETS = _package if (_package / "templates").is_dir() else _package.parent
