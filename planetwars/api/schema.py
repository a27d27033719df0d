"""Serves the OpenAPI document."""

from functools import cache

from django.http import HttpResponse
from django.utils import translation
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from core.api.views import ApiView


class SchemaView(ApiView):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponse:
        return HttpResponse(schema_document(), content_type="application/json")


@cache
def schema_document() -> bytes:
    """Generating it takes as long as hundreds of requests, so a process does it once."""
    with translation.override("en"):
        return OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True))
