"""Our Django middleware. `settings.base` has the order."""

import logging
import re
import time
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.http.response import HttpResponseBase
from django.middleware.common import CommonMiddleware
from django.middleware.gzip import GZipMiddleware
from django.shortcuts import render
from django.utils.translation import gettext as _

from core.api.errors import error_response
from core.web.limits import client_address

Handler = Callable[[HttpRequest], HttpResponse]

TEXT_TYPE = re.compile(r"text/|[^;]*(json|javascript|xml|openapi)")
MONITORED = ("/healthz", "/metrics")

logger = logging.getLogger("planetwars.requests")


def content_security_policy(respond: Handler) -> Handler:
    policy = "; ".join(" ".join([name, *sources]) for name, sources in settings.CONTENT_SECURITY_POLICY.items())

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        response.setdefault("Content-Security-Policy", policy)
        return response

    return middleware


def request_log(respond: Handler) -> Handler:
    """Log each request by its route's pattern, since some paths hold a secret."""

    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = respond(request)
        if logger.isEnabledFor(logging.INFO):
            facts = {
                "method": request.method,
                "route": f"/{request.resolver_match.route}" if request.resolver_match else None,
                "status": response.status_code,
                "milliseconds": round((time.perf_counter() - started) * 1000, 1),
                "address": client_address(request),
            }
            logger.info("%(method)s %(route)s %(status)s", facts, extra={"facts": facts})
        return response

    return middleware


def body_limit(content_type: str) -> int:
    is_upload = content_type.lower().startswith("multipart/form-data")
    return settings.MAX_UPLOAD_BYTES if is_upload else settings.MAX_REQUEST_BYTES


def size_limit(respond: Handler) -> Handler:
    """Answer 413 to a body over the limit, without reading it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        limit = body_limit(request.content_type or "")
        if not length.isdecimal() or int(length) <= limit:
            return respond(request)
        detail = _("That is too much to send at once: the limit is %(limit)d MB.") % {"limit": limit // 2**20}
        if request.path.startswith("/api/"):
            return error_response(413, "too_large", detail)
        return render(request, "413.html", {"detail": detail}, status=413)

    return middleware


class TextGZipMiddleware(GZipMiddleware):
    """Leaves images and archives alone, which are compressed already."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if TEXT_TYPE.match(response.get("Content-Type", "")):
            return super().process_response(request, response)
        return response


class SlashMiddleware(CommonMiddleware):
    """Adds a missing slash only to a read. A client would follow a redirected POST with a GET, and see a success."""

    def process_request(self, request: HttpRequest) -> HttpResponsePermanentRedirect | None:
        """Monitors call a process by whatever name or address it has, and these answers hold no link."""
        return None if request.path in MONITORED else super().process_request(request)

    def should_redirect_with_slash(self, request: HttpRequest) -> bool:
        return request.method in ("GET", "HEAD") and super().should_redirect_with_slash(request)
