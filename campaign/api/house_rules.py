"""The organiser's house rules, announcements and changes to the rules."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.models import Announcement, HouseRules, RuleChange
from core.api.views import ApiView


class HouseRulesSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(allow_blank=True, help_text="Markdown; empty if there are none.")
    changed_at = serializers.DateTimeField(allow_null=True)


class AnnouncementSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    title = serializers.CharField()
    text = serializers.CharField(allow_blank=True, help_text="Markdown.")
    created_at = serializers.DateTimeField()


class DifferenceSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="Such as `market.locals_sell`.")
    before = serializers.CharField(help_text="As a ruleset file would state it.")
    after = serializers.CharField()


class RuleChangeSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    turn = serializers.IntegerField()
    note = serializers.CharField(allow_blank=True)
    differences = DifferenceSerializer(many=True)
    created_at = serializers.DateTimeField()


class HouseRulesView(ApiView):
    """The organiser's own rules for the season."""

    @extend_schema(responses=HouseRulesSerializer)
    def get(self, request: Request) -> Response:
        rules = HouseRules.objects.filter(season=self.season).first()
        return Response(HouseRulesSerializer(rules or {"text": "", "changed_at": None}).data)


class AnnouncementsView(ApiView):
    """What the organiser has announced, newest first."""

    serializer_class = AnnouncementSerializer

    @extend_schema(responses=AnnouncementSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(Announcement.objects.filter(season=self.season))


class RuleChangesView(ApiView):
    """How the season's rules have changed, newest first."""

    serializer_class = RuleChangeSerializer

    @extend_schema(responses=RuleChangeSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(RuleChange.objects.filter(season=self.season))
