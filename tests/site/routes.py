"""The site's routes, and how to send a table's row to one."""

import json
from dataclasses import dataclass, field
from urllib.parse import urlencode

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import get_resolver, reverse

from core.web.forms import PAGE_FIELD

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
CHEAP_PAGE = reverse("planet-art", args=["planet", "terran", 0, 64])


@dataclass
class Row:
    """A request that would succeed for the roles in `who`. `at` fills the address.

    A form's `twin` does the same through the API.
    """

    request: str
    who: set[str]
    at: tuple = ()
    data: dict = field(default_factory=dict)
    query: dict = field(default_factory=dict)
    twin: "Row | None" = None

    def __post_init__(self):
        self.method, self.name = self.request.split()
        self.is_api = self.name.startswith("api-")
        self.path = reverse(self.name, args=[getattr(part, "pk", part) for part in self.at])

    @property
    def usual_role(self):
        """Of those who may, the one with most to see and do. What visitors may send is meant for them."""
        if self.method != "GET" and "visitor" in self.who:
            return "visitor"
        return next((role for role in ("founder", "member") if role in self.who), min(self.who, default="member"))

    def send(self, client, data=None, query=None, page=CHEAP_PAGE):
        """`page` is what a refused form shows again."""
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
            data[PAGE_FIELD] = page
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
