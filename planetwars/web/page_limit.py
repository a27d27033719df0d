"""Counts pages against the limit on reads. The API counts its own requests, once it has read their token."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from accounts.middleware import IMPERSONAL
from core.actions.refusals import refusal_of
from core.web.limits import limit_request
from core.web.middleware import refusal_page


class PageLimitMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if request.method not in ("GET", "HEAD") or request.path.startswith(("/api/", *IMPERSONAL)):
            return None
        refusal = refusal_of(limit_request, request)
        return refusal_page(request, refusal) if refusal else None
