"""The site's routes, and how to send a table's row to one."""

import json
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import urlencode

from django.core.cache import cache
from django.db import transaction
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import get_resolver, reverse

from tests.support.site import session_key

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")


@dataclass
class Row:
    """A request that would succeed for the roles in `who`. `at` fills the address, and a GET's `data` is its query."""

    request: str
    who: set[str]
    at: tuple = ()
    data: dict = field(default_factory=dict)
    query: dict = field(default_factory=dict)

    def __post_init__(self):
        self.method, self.name = self.request.split()
        self.is_api = self.name.startswith("api-")
        self.path = reverse(self.name, args=[getattr(part, "pk", part) for part in self.at])

    def send(self, client, data=None, query=None):
        data = {name: getattr(value, "pk", value) for name, value in (self.data if data is None else data).items()}
        address = f"{self.path}?{urlencode(self.query if query is None else query, errors='surrogatepass')}"
        if self.method == "GET":
            return client.get(address)
        if files := [value for value in data.values() if hasattr(value, "read")]:
            for file in files:
                file.seek(0)
            body, content_type = encode_multipart(BOUNDARY, data), MULTIPART_CONTENT
        elif self.is_api:
            body, content_type = json.dumps(data), "application/json"
        else:
            body, content_type = urlencode(data, True, errors="surrogatepass"), "application/x-www-form-urlencoded"
        return client.generic(self.method, address, body, content_type)


def all_routes(patterns=None, namespace="", prefix=""):
    """Pairs of a route's name, with its namespace, and its whole pattern."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(pattern, "url_patterns"):
            inner = f"{pattern.namespace}:" if pattern.namespace else namespace
            yield from all_routes(pattern.url_patterns, inner, f"{prefix}{pattern.pattern}")
        else:
            yield f"{namespace}{pattern.name}", f"{prefix}{pattern.pattern}"


class Browsers:
    """A client for each role, signed in once. Each use gets its first cookies back."""

    def __init__(self, scene):
        self.client = Client(raise_request_exception=False)
        self.sessions = {role: session_key(player) for role, player in scene.people.items() if player}

    @contextmanager
    def trying_as(self, role):
        """Whatever the requests change is undone."""
        self.client.cookies.clear()
        if role in self.sessions:
            self.client.cookies["sessionid"] = self.sessions[role]
        with transaction.atomic():
            yield self.client
            transaction.set_rollback(True)
        cache.clear()
