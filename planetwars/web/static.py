"""Static files straight from the source tree or the wheel: compressed, and never stale, with no collect step."""

import gzip
import hashlib
from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.cache import patch_vary_headers
from whitenoise.middleware import WhiteNoiseMiddleware

from planetwars.web.middleware import TEXT_TYPE


class StaticFilesMiddleware(WhiteNoiseMiddleware):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self._compressed_by_etag: dict[str, bytes] = {}
        super().__init__(*args, **kwargs)

    def add_cache_headers(self, headers: Headers, path: str, url: str) -> None:
        # Names carry no version, so browsers must ask each time. A hash gives the same answer on every replica.
        headers["Cache-Control"] = "no-cache"
        headers["ETag"] = f'W/"{hashlib.sha256(Path(path).read_bytes()).hexdigest()[:20]}"'

    def serve(self, static_file: Any, request: HttpRequest) -> HttpResponseBase:
        response = super().serve(static_file, request)
        if request.method != "GET" or response.status_code != 200 or not TEXT_TYPE.match(response["Content-Type"]):
            return response
        patch_vary_headers(response, ["Accept-Encoding"])
        if "gzip" not in request.headers.get("Accept-Encoding", ""):
            return response
        with response.file_to_stream as file:
            if response["ETag"] not in self._compressed_by_etag:
                self._compressed_by_etag[response["ETag"]] = gzip.compress(file.read(), mtime=0)
        body = self._compressed_by_etag[response["ETag"]]
        return HttpResponse(body, headers={**response.headers, "Content-Encoding": "gzip", "Content-Length": len(body)})
