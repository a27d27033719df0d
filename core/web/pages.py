"""The page that a request shows: its own address, or for a refused form that of the page which held the form."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, QueryDict
from django.urls import ResolverMatch, resolve

View = Callable[..., HttpResponse]


class Page(NamedTuple):
    path: str
    query: QueryDict
    route: ResolverMatch | None

    @classmethod
    def at(cls, address: str) -> "Page":
        parts = urlsplit(address)
        return cls(parts.path, QueryDict(parts.query), resolve(parts.path))

    def address(self, **changes: object) -> str:
        """With these changes to the query. None removes a name."""
        query = self.query.copy()
        for name, value in changes.items():
            query.setlist(name, [] if value is None else [str(value)])
        return f"{self.path}?{encoded}" if (encoded := query.urlencode()) else self.path


def shown_page(request: HttpRequest) -> Page:
    return getattr(request, "page_of_refused_form", None) or Page(request.path, request.GET, request.resolver_match)


def page_query(request: HttpRequest) -> QueryDict:
    """What a page reads in place of `request.GET`."""
    return shown_page(request).query


def page_view(view: View) -> View:
    """A page that only reads. It answers GET, and `form_action` can render it around a refused form."""

    @wraps(view)
    def handle(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method not in ("GET", "HEAD"):
            return HttpResponseNotAllowed(["GET", "HEAD"])
        return view(request, *args, **kwargs)

    setattr(handle, "render_page", view)  # noqa: B010
    return handle
