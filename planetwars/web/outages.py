"""A database that is away is answered 503, which tells people and bots to try again."""

import logging
import sqlite3

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from core.api.errors import error_response

logger = logging.getLogger(__name__)

RETRY_SECONDS = 5
POSTGRES_OUTAGES = ("08", "53", "57")  # Classes of SQLSTATE: connection, resources, shutdown.
SQLITE_OUTAGES = ("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR")


class DatabaseOutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError) or not _is_outage(error.__cause__):
            return None
        logger.error("The database is away", exc_info=error)
        response: HttpResponse
        if request.path.startswith("/api/"):
            response = error_response(503, "unavailable", _("The site cannot reach its database. Try again soon."))
        else:  # Without the request, since the page's frame would ask the database who is signed in.
            response = HttpResponse(render_to_string("500.html"), status=503)
        response["Retry-After"] = RETRY_SECONDS
        return response


def _is_outage(cause: BaseException | None) -> bool:
    if isinstance(cause, sqlite3.Error):
        return cause.sqlite_errorname.startswith(SQLITE_OUTAGES)
    state = getattr(cause, "sqlstate", "")
    return state is None or state.startswith(POSTGRES_OUTAGES)  # A lost connection has no state.
