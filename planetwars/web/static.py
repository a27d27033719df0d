"""Static files straight from the source tree or the wheel: compressed, and never stale, with no collect step."""

import gzip
import hashlib
import re
from contextlib import nullcontext
from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.cache import patch_vary_headers
from whitenoise.middleware import WhiteNoiseMiddleware

from core.web.assets import MADE, made, version
from planetwars.web.middleware import TEXT_TYPE

ADDRESS = re.compile(r"/static/(?:(?P<version>v-[0-9a-f]+)/)?(?P<name>.+)")
FOR_GOOD = "max-age=31536000, public, immutable"


class StaticFilesMiddleware(WhiteNoiseMiddleware):
    """Only an address with this release's hash is kept for good.

    One with none, or with another release's, gets today's file, to be checked each time. So tabs that are older than an
    upgrade go on working, and a replica that has not been upgraded yet cannot spoil a cache.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self._compressed_by_etag: dict[str, bytes] = {}
        super().__init__(*args, **kwargs)

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        address = ADDRESS.fullmatch(request.path_info)
        response = address and self._answer(address["name"], request)
        if not address or not response:
            return self.get_response(request)
        if address["version"] == version() and response.status_code < 400:
            response["Cache-Control"] = FOR_GOOD
        return response

    def add_cache_headers(self, headers: Headers, path: str, url: str) -> None:
        headers["Cache-Control"] = "no-cache"
        headers["ETag"] = _etag(Path(path).read_bytes())

    def _answer(self, name: str, request: HttpRequest) -> HttpResponseBase | None:
        if name in MADE and request.method in ("GET", "HEAD"):
            body, kind = made(name), self.media_types.get_type(name)
            headers = {"Content-Type": f"{kind}; charset=utf-8", "Cache-Control": "no-cache", "ETag": _etag(body)}
            return self._compressed(HttpResponse(body, headers=headers), request)
        url = self.static_prefix + name
        static_file = self.find_file(url) if self.autorefresh else self.files.get(url)
        return static_file and self._compressed(self.serve(static_file, request), request)

    def _compressed(self, response: Any, request: HttpRequest) -> HttpResponseBase:
        if request.method != "GET" or response.status_code != 200 or not TEXT_TYPE.match(response["Content-Type"]):
            return response
        patch_vary_headers(response, ["Accept-Encoding"])
        if "gzip" not in request.headers.get("Accept-Encoding", ""):
            return response
        with getattr(response, "file_to_stream", nullcontext()):
            if response["ETag"] not in self._compressed_by_etag:
                self._compressed_by_etag[response["ETag"]] = gzip.compress(response.getvalue(), mtime=0)
        body = self._compressed_by_etag[response["ETag"]]
        return HttpResponse(body, headers={**response.headers, "Content-Encoding": "gzip", "Content-Length": len(body)})


def _etag(content: bytes) -> str:
    """A hash gives the same answer on every replica."""
    return f'W/"{hashlib.sha256(content).hexdigest()[:20]}"'
