"""The shapes of the map's answers. The large ones are encoded without these, which then only describe them."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.serializers import BooleanField, CharField, FloatField, IntegerField, ListField

from campaign.api.planet_serializers import PlanetBasicsSerializer
from core.api.fields import IdField
from core.events import event_text
from core.models import Audience, Event


class Shape(serializers.Serializer[Any]):
    pass


class GalaxyFleetSerializer(Shape):
    clan = IntegerField()
    ships = IntegerField()


class GalaxyLeaderSerializer(Shape):
    clan = IntegerField()
    total = IntegerField(help_text="Real and shadow influence.")


class GalaxyPlanetSerializer(PlanetBasicsSerializer):
    defence = IntegerField()
    income = IntegerField(help_text="Credits a turn.")
    orbit = GalaxyFleetSerializer(many=True, help_text="Ships by clan, most first.")
    leaders = GalaxyLeaderSerializer(many=True, help_text="The clans with most influence, up to three.")


class GalaxyLinkSerializer(Shape):
    a = IntegerField()
    b = IntegerField()
    strength = FloatField(help_text="From 0, when a wormhole is destroyed, to 1.")


class GalaxyClanSerializer(Shape):
    id = IntegerField()
    name = CharField()
    tag = CharField()
    colour = CharField(help_text="Lightened if it would not show against space.")
    emblem = IntegerField()
    icon = CharField(allow_null=True, help_text="The address of an uploaded icon.")


class GalaxyOwnerSerializer(Shape):
    id = IntegerField()
    username = CharField()


class BackdropSerializer(Shape):
    """The organiser's picture behind the map, and where it lies in the planets' coordinates."""

    url = CharField()
    left = FloatField()
    top = FloatField()
    width = FloatField()
    height = FloatField()


class GalaxySerializer(Shape):
    season = IntegerField()
    planets = GalaxyPlanetSerializer(many=True)
    links = GalaxyLinkSerializer(many=True)
    clans = GalaxyClanSerializer(many=True)
    players = GalaxyOwnerSerializer(many=True)
    backdrop = BackdropSerializer(allow_null=True)


class TimelapseChangeSerializer(Shape):
    planet = IntegerField()
    clan = IntegerField(allow_null=True)


class TimelapseFrameSerializer(Shape):
    turn = IntegerField()
    changes = TimelapseChangeSerializer(many=True)


class TimelapseSerializer(Shape):
    turn = IntegerField()
    frames = TimelapseFrameSerializer(many=True)
    clans = GalaxyClanSerializer(many=True)


class OutlookInfluenceSerializer(Shape):
    planet = IntegerField()
    points = IntegerField()
    shadow = IntegerField()


class OutlookSerializer(Shape):
    clan = IntegerField(allow_null=True)
    partners = ListField(child=IntegerField(), help_text="Clans under a ceasefire or an alliance.")
    reaches_all = BooleanField(help_text="True while the clan has no planet.")
    reach = ListField(child=IntegerField())
    gate_ships = IntegerField(help_text="How many more ships jump gates can carry out of reach.")
    influence = OutlookInfluenceSerializer(many=True)


class EventFilterSerializer(Shape):
    planet = IdField(required=False)
    clan = IdField(required=False)
    player = IdField(required=False)
    battle = IdField(required=False)


class EventTagSerializer(Shape):
    kind = CharField(help_text="planet, clan, player or battle")
    id = IntegerField(source="object_id")


class EventSerializer(Shape):
    id = IntegerField()
    kind = CharField()
    text = serializers.SerializerMethodField()
    season = IntegerField(source="season_id", allow_null=True)
    turn = IntegerField()
    audience = serializers.ChoiceField(Audience.choices)
    created_at = serializers.DateTimeField()
    tags = EventTagSerializer(many=True)

    @extend_schema_field(str)
    def get_text(self, event: Event) -> str:
        return event_text(event)
