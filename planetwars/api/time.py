from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core import clock
from core.api.views import ApiView


class ServerTimeSerializer(serializers.Serializer[Any]):
    now = serializers.DateTimeField()


class ServerTimeView(ApiView):
    serializer_class = ServerTimeSerializer

    def get(self, request: Request) -> Response:
        """The time by which turns fall and clocks run out."""
        response = self.show({"now": clock.now()})
        response["Cache-Control"] = "no-store"
        return response
