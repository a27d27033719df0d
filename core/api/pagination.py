"""Lists are `{"results": [...], "next": URL or null}`, paged by id so that deep pages cost no more than the first."""

from typing import Any

from django.db.models import QuerySet
from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from core.text.numbers import parse_id

PAGE_SIZE = 100


class IdPagination(BasePagination):
    """Newest first with `?before=ID`, or for a view with `oldest_first`, `?after=ID`."""

    next_url: str | None = None

    def paginate_queryset(self, queryset: QuerySet[Any], request: Request, view: Any = None) -> list[Any]:
        name = _parameter(view)
        if mark := request.query_params.get(name):
            queryset = queryset.filter(**{"pk__gt" if name == "after" else "pk__lt": parse_id(mark, name)})
        rows = list(queryset.order_by("pk" if name == "after" else "-pk")[: PAGE_SIZE + 1])
        if len(rows) > PAGE_SIZE:
            self.next_url = replace_query_param(request.build_absolute_uri(), name, rows[PAGE_SIZE - 1].pk)
        return rows[:PAGE_SIZE]

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.next_url})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        next_url = {"type": "string", "format": "uri", "nullable": True}
        return {"type": "object", "required": ["results", "next"], "properties": {"results": schema, "next": next_url}}

    def get_schema_operation_parameters(self, view: Any) -> list[dict[str, Any]]:
        name = _parameter(view)
        schema = {"type": "integer", "minimum": 0}
        return [{"name": name, "in": "query", "description": f"Only rows {name} this id.", "schema": schema}]


def _parameter(view: Any) -> str:
    return "after" if getattr(view, "oldest_first", False) else "before"
