"""Every error of the API is `{"code", "detail", "fields"?}`."""

from typing import Any

from django.core import exceptions as django_exceptions
from django.http import Http404, JsonResponse
from django.utils.translation import gettext as _
from rest_framework import exceptions

from core.actions.refusals import Refusal, Throttled


def error_response(status: int, code: str, detail: str, **more: object) -> JsonResponse:
    return JsonResponse({"code": code, "detail": detail, **more}, status=status)


def refusal_response(refusal: Refusal) -> JsonResponse:
    response = error_response(refusal.status, refusal.code, refusal.detail)
    if isinstance(refusal, Throttled):
        response["Retry-After"] = refusal.retry_after
    return response


def handle_exception(error: Exception, context: dict[str, Any]) -> JsonResponse | None:
    match error:
        case Refusal():
            return refusal_response(error)
        case Http404():
            return error_response(404, "not_found", _("Nothing has that id."))
        case django_exceptions.PermissionDenied():
            return error_response(403, "permission_denied", _("You may not do that."))
        case django_exceptions.RequestDataTooBig():
            return error_response(413, "too_large", _("The request is too large."))
        case django_exceptions.SuspiciousOperation() | django_exceptions.BadRequest():
            return error_response(400, "parse_error", str(error))
        case exceptions.ValidationError():
            fields = _by_field(error.detail)
            detail = " ".join(f"{name}: {' '.join(problems)}" for name, problems in fields.items())
            return error_response(400, "invalid", detail, fields=fields)
        case exceptions.APIException():
            response = error_response(error.status_code, str(error.get_codes()), str(error.detail))
            if challenge := getattr(error, "auth_header", None):
                response["WWW-Authenticate"] = challenge
            return response
    return None


def _by_field(detail: Any, name: str = "") -> dict[str, list[str]]:
    if isinstance(detail, list) and all(isinstance(problem, str) for problem in detail):
        return {name or "non_field_errors": [str(problem) for problem in detail]} if detail else {}
    fields: dict[str, list[str]] = {}
    if isinstance(detail, str):
        return _by_field([detail], name)
    for key, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
        fields |= _by_field(inner, f"{name}.{key}" if name else str(key))
    return fields
