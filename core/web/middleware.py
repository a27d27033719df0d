from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from core.actions.refusals import Refusal, Throttled
from core.api.errors import error_response, refusal_response


class RefusalMiddleware:
    """Gives a refusal that no view handled, and an unknown API route, a proper answer."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code == 404 and request.resolver_match is None and _is_api(request):
            return error_response(404, "not_found", _("There is no such route. Routes end with a slash."))
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refusal):
            return None
        return refusal_response(exception) if _is_api(request) else refusal_page(request, exception)


def refusal_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    response = render(request, "refused.html", {"refusal": refusal}, status=refusal.status)
    if isinstance(refusal, Throttled):
        response["Retry-After"] = refusal.retry_after
    return response


def _is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")
