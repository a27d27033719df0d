"""The addresses of static files: /static/v-HASH/NAME, with one hash of them all.

A hash in the folder leaves the relative addresses in scripts and styles valid as they are written, so there is
nothing to collect or store.
"""

import hashlib
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest
from django.utils import translation
from django.views.i18n import JavaScriptCatalog

from core.web import modules

_D3 = ("color", "dispatch", "ease", "interpolate", "selection", "timer", "transition", "drag", "zoom", "delaunay")
_STYLES = ("tokens", "base", "components", "controls", "shell", "battle-lists", "guide", "plans")
_HOME = ("site", "live", "map/season", "campaign/zone", "map/main")


def _catalogue(language: str) -> str:
    with translation.override(language):
        return JavaScriptCatalog(packages=["core"]).get(HttpRequest()).content.decode()


# Made in memory. Files are joined because a browser has only six connections; a style lies beside its parts.
MADE: dict[str, Callable[[], str]] = {
    "css/site.css": lambda: "\n".join(_read(f"css/{name}.css") for name in _STYLES),
    "vendor/d3.js": lambda: "\n".join(_read(f"vendor/d3-{name}/d3-{name}.min.js") for name in _D3),
    "home.js": lambda: modules.joined((f"js/{name}.js" for name in _HOME), _read),
    **{f"catalogue-{code}.js": partial(_catalogue, code) for code, _name in settings.LANGUAGES},
}


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        # In development, files change under a running server.
        return super().url(name if settings.DEBUG else f"{version()}/{name}")


@cache
def version() -> str:
    """Of names and contents alone, so that every replica of a release agrees."""
    paths = {name: storage.path(name) for finder in finders.get_finders() for name, storage in finder.list([])}
    digest = hashlib.sha256(b"".join(map(made, MADE)))
    for name in sorted(paths):
        digest.update(name.encode() + hashlib.sha256(Path(paths[name]).read_bytes()).digest())
    return f"v-{digest.hexdigest()[:12]}"


def made(name: str) -> bytes:
    if settings.DEBUG:
        _made_once.cache_clear()
    return _made_once(name)


@cache
def _made_once(name: str) -> bytes:
    return MADE[name]().encode()


@cache
def imported_by(*entries: str) -> list[str]:
    return [name for name in modules.in_order(entries, _read) if name not in entries]


def _read(name: str) -> str:
    return Path(settings.STATICFILES_DIRS[0], name).read_text("utf-8")
