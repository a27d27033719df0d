"""An outage is answered 503 with its cause, which tells people and bots to try again."""

import logging
import sys

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _
from django.views import defaults

from core.api.errors import error_response
from core.processes.outages import CAUSES, Outage, note_failure

logger = logging.getLogger(__name__)

RETRY_SECONDS = 5


class DatabaseOutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not (outage := note_failure(error)):
            return None
        logger.error("A request failed in an outage: %s", outage.value, exc_info=error)
        return outage_response(request.path, outage)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's last resort, which also gets what a middleware raises. The API answers in JSON even then."""
    if outage := note_failure(sys.exception()):
        return outage_response(request.path, outage)
    if request.path.startswith("/api/"):
        return error_response(500, "server_error", str(_("The fault has been logged. Try again in a moment.")))
    return defaults.server_error(request)


def outage_response(path: str, outage: Outage) -> HttpResponse:
    response: HttpResponse
    if path.startswith("/api/"):
        response = error_response(503, "unavailable", str(CAUSES[outage]), cause=outage.value)
    else:  # Without the request, since the page's frame would ask the database who is signed in.
        response = HttpResponse(render_to_string("503.html", {"cause": CAUSES[outage]}), status=503)
    response["Retry-After"] = RETRY_SECONDS
    return response
