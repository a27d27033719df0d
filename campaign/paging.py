"""Paging for lists that share a page, each under a query parameter of its own."""

from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest

from core.web.pages import page_query, shown_page


def address_with(request: HttpRequest, anchor: str, **changes: object) -> str:
    """This page with some query parameters changed. None removes one."""
    query = page_query(request).copy()
    for name, value in changes.items():
        query.pop(name, None)
        if value is not None:
            query[name] = str(value)
    return f"{shown_page(request).path}{'?' if query else ''}{query.urlencode()}#{anchor}"


@dataclass(frozen=True)
class Pager:
    page: "Page[Any]"
    previous: str | None
    next: str | None


def pager(request: HttpRequest, rows: Any, *, name: str, size: int) -> Pager:
    """`name` is both the parameter and the id of the list's section."""
    page = Paginator(rows, size).get_page(page_query(request).get(name))
    return Pager(
        page,
        address_with(request, name, **{name: page.number - 1}) if page.has_previous() else None,
        address_with(request, name, **{name: page.number + 1}) if page.has_next() else None,
    )
