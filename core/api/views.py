"""The base of every API view."""

import json
from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse, QueryDict
from django.utils.crypto import salted_hmac
from rest_framework.generics import GenericAPIView
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from core.actions.idempotency import answer_once, fingerprint
from core.models import Season
from core.web.limits import limit_request
from core.web.requested_season import require_requested_season


class ApiView(GenericAPIView[Any]):
    """Visitors may read and players may write, within rate limits. A POST with an `Idempotency-Key` happens once."""

    # Signing up and issuing tokens hash passwords and answer with secrets, so they are never stored.
    idempotent = True
    oldest_first = False

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        limit_request(request)
        key = request.headers.get("Idempotency-Key")
        post = getattr(self, "post", None)
        if key is not None and post and request.method == "POST" and self.idempotent and request.user.pk:
            self.post = self._once(post, request.user.pk, key)

    def perform_content_negotiation(self, request: Request, force: bool = False) -> tuple[BaseRenderer, str]:
        """The answer is JSON, whatever the client accepts."""
        return JSONRenderer(), JSONRenderer.media_type

    @property
    def season(self) -> Season:
        """The season that `?season=ID` names, or the current one; 404 if there is none."""
        return require_requested_season(self.request)

    def valid(self, serializer_class: type[BaseSerializer[Any]]) -> dict[str, Any]:
        """The request's validated body, or for a GET its query."""
        data = self.request.query_params if self.request.method in ("GET", "HEAD") else self.request.data
        serializer = serializer_class(data=data, context=self.get_serializer_context())
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data

    def show(self, instance: object, status: int = 200) -> Response:
        return Response(self.get_serializer(instance).data, status=status)

    def page(self, queryset: QuerySet[Any]) -> Response:
        return self.get_paginated_response(self.get_serializer(self.paginate_queryset(queryset), many=True).data)

    def _once(self, post: Callable[..., HttpResponse], player_id: int, key: str) -> Callable[..., HttpResponse]:
        def handler(request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
            def answer() -> HttpResponse:
                response = post(request, *args, **kwargs)
                return (
                    self.finalize_response(request, response).render() if isinstance(response, Response) else response
                )

            sent = request.data.lists() if isinstance(request.data, QueryDict) else request.data.items()
            # Keyed, so that a clan's password cannot be guessed from what is stored.
            values = salted_hmac(__name__, json.dumps(dict(sent), sort_keys=True, default=str), algorithm="sha256")
            request_print = fingerprint(request.get_full_path(), values.digest())
            return answer_once(player_id=player_id, key=key, request_print=request_print, answer=answer)

        return handler
