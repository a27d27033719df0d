"""Large public answers, encoded once by each process for each revision of the world."""

import gzip
import hashlib
import json
import re
from collections.abc import Callable
from threading import Lock
from typing import NamedTuple

from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response

from briefing.map.selectors.galaxy import Document
from core.actions.current_season import world_revision
from core.models import Season
from core.text.numbers import parse_id
from core.web.requested_season import require_requested_season

KEPT_SECONDS = 120
GZIP_ACCEPTED = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")


class Encoded(NamedTuple):
    revision: int
    etag: str
    body: bytes


class PublicDocument:
    """The ETag is a hash of the content rather than the revision, which would give away private actions."""

    def __init__(self, name: str, build: Callable[[Season], Document]) -> None:
        self._name, self._build = name, build
        # After news every open map asks at once; one thread builds and the others wait for it.
        self._building = Lock()

    def respond(self, request: HttpRequest) -> HttpResponse:
        zipped = bool(GZIP_ACCEPTED.search(request.META.get("HTTP_ACCEPT_ENCODING", "")))
        encoded = self._encoded(request, zipped)
        headers = {"ETag": encoded.etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if zipped:
            headers["Content-Encoding"] = "gzip"
        response = HttpResponse(encoded.body, content_type="application/json", headers=headers)
        return get_conditional_response(request, etag=encoded.etag, response=response) or response

    def _encoded(self, request: HttpRequest, zipped: bool) -> Encoded:
        wanted = request.GET.get("season")
        key = f"{self._name}:{parse_id(wanted, 'season') if wanted else 'current'}"
        keys = {False: f"{key}:plain", True: f"{key}:gzip"}
        if kept := _kept(keys[zipped], world_revision()):
            return kept
        with self._building:
            # Read before the content, so that the content is never older than its revision.
            revision = world_revision()
            if kept := _kept(keys[zipped], revision):
                return kept
            forms = _encode(self._build(require_requested_season(request)), revision)
            caches["local"].set_many({keys[form]: encoded for form, encoded in forms.items()}, KEPT_SECONDS)
            return forms[zipped]


def _kept(key: str, revision: int) -> Encoded | None:
    kept = caches["local"].get(key)
    return kept if kept and kept.revision == revision else None


def _encode(document: Document, revision: int) -> dict[bool, Encoded]:
    body = json.dumps(document, separators=(",", ":")).encode()
    etag = f'"{hashlib.blake2b(body, digest_size=16).hexdigest()}"'
    return {False: Encoded(revision, etag, body), True: Encoded(revision, f"W/{etag}", gzip.compress(body, 6, mtime=0))}
