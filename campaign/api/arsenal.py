"""A clan's technologies and its standing with the deities."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.selectors.modifiers import deity_experience
from campaign.selectors.technology import Technologies
from clans.models import Clan
from core.api.views import ApiView


class LabSerializer(serializers.Serializer[Any]):
    unit = serializers.CharField()
    planet = serializers.IntegerField(source="planet_id")
    clan = serializers.IntegerField(source="clan_id", help_text="This clan or a research partner.")
    captured = serializers.BooleanField()


class ArsenalSerializer(serializers.Serializer[Any]):
    units = serializers.ListField(child=serializers.CharField(), help_text="What the clan's commanders can deploy.")
    technologies = LabSerializer(many=True, help_text="The working buildings that the clan can use.")
    deities = serializers.DictField(child=serializers.IntegerField(), help_text="Experience with each deity.")
    boons = serializers.ListField(child=serializers.CharField())


class ArsenalView(ApiView):
    serializer_class = ArsenalSerializer

    def get(self, request: Request, pk: int) -> Response:
        """What a clan brings to a battle."""
        clan, season = get_object_or_404(Clan, pk=pk), self.season
        technologies, experience = Technologies(season), deity_experience(season, clan.pk)
        arsenal = {
            "units": technologies.unlocked_units(clan.pk),
            "technologies": technologies.labs(clan.pk),
            "deities": {key: experience.get(key, 0) for key in season.rules.battle.deities},
            "boons": sorted(season.rules.battle.earned_boons(experience)),
        }
        return self.show(arsenal)
