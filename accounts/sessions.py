"""Django's sessions in the database, including those of earlier releases, and in an outage."""

from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.http import HttpRequest, HttpResponse

from core.moved import present_name
from core.processes.outages import outage_of, unless_it_cannot_be_saved


# Sessions are signed with this class's name.
class SessionStore(db.SessionStore):
    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        """A session names its backend by its path, and Django signs out whoever has one that it does not list."""
        session = super().decode(session_data)
        if (backend := session.get(BACKEND_SESSION_KEY)) and backend not in settings.AUTHENTICATION_BACKENDS:
            session[BACKEND_SESSION_KEY] = present_name(backend)
        return session

    def save(self, must_create: bool = False) -> None:
        """Django takes any failure for a session that has been deleted, and would tell the player so."""
        try:
            super().save(must_create)
        except UpdateError as error:
            failure = error.__context__
            if failure and outage_of(failure):
                raise failure from failure.__cause__
            raise


class SessionMiddleware(middleware.SessionMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """A page is still shown if what it notes in the session cannot be saved."""
        with unless_it_cannot_be_saved() if request.method in ("GET", "HEAD") else nullcontext():
            super().process_response(request, response)
        return response
