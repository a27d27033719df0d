"""Django's sessions in the database, including those of earlier releases."""

from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends import db

from core.moved import present_name


# Sessions are signed with this class's name.
class SessionStore(db.SessionStore):
    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        """A session names its backend by its path, and Django signs out whoever has one that it does not list."""
        session = super().decode(session_data)
        if (backend := session.get(BACKEND_SESSION_KEY)) and backend not in settings.AUTHENTICATION_BACKENDS:
            session[BACKEND_SESSION_KEY] = present_name(backend)
        return session
