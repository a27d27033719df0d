"""Tries requests as any role, sees what they did, and undoes it."""

from contextlib import contextmanager

from django.db import connection, transaction
from django.test import Client

from tests.site.scene import MARKUP
from tests.site.snapshots import changed_tables, contents
from tests.support.caches import clear_caches
from tests.support.site import session_key

# Any request notes that its player was here, and from where.
TRACES = ["accounts.KnownAddress", "sessions.Session"]


class Browsers:
    def __init__(self, scene):
        self.client = Client(raise_request_exception=False)
        self.sessions = {role: session_key(player) for role, player in scene.people.items() if player}
        self.start = contents(without=TRACES)
        self.queries = []

    @contextmanager
    def trying_as(self, role, *, keep_cache=False):
        self.client.cookies.clear()
        if role != "visitor":
            self.client.cookies["sessionid"] = self.sessions[role]
        self.queries.clear()
        with transaction.atomic(), connection.execute_wrapper(self._note):
            yield self.client
            transaction.set_rollback(True)
        if not keep_cache:
            clear_caches()

    def changes(self):
        """During a try: the tables that it has changed."""
        writes = " ".join(sql for sql in self.queries if not sql.startswith("SELECT"))
        return changed_tables(self.start, contents(without=TRACES, named_in=writes))

    def _note(self, execute, sql, params, many, context):
        if "SAVEPOINT" not in sql:
            self.queries.append(sql)
        return execute(sql, params, many, context)


def was_let_in(response):
    if response.status_code == 302:
        return not response["Location"].startswith(("/login/?next=", "/admin/login/"))
    return response.status_code < 300


def shows_markup(response):
    return response.get("Content-Type", "").startswith("text/html") and MARKUP.encode() in response.content
