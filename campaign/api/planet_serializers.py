from typing import Any, get_args

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaign.battle_plans.serializers import plan_field
from campaign.models import Fleet, Influence, Planet, Structure
from campaign.selectors.options import ActionName
from campaign.selectors.planet_details import PlanetDetails
from core.api.fields import AmountField, IdField
from core.ruleset.maps import BIOMES


class PlanetBasicsSerializer(serializers.Serializer[Planet]):
    """What every route says of a planet."""

    id = serializers.IntegerField()
    name = serializers.CharField()
    x = serializers.FloatField()
    y = serializers.FloatField()
    clan = serializers.IntegerField(source="clan_id", allow_null=True)
    owner = serializers.IntegerField(source="owner_id", allow_null=True)
    battle = serializers.IntegerField(source="battle_id", allow_null=True)
    system = serializers.CharField(allow_blank=True)
    moon_of = serializers.IntegerField(source="moon_of_id", allow_null=True)
    biome = serializers.ChoiceField(BIOMES)
    look = serializers.IntegerField()
    artefact = serializers.BooleanField()
    chickens = serializers.BooleanField()


class InfluenceSerializer(serializers.Serializer[Influence]):
    player = serializers.IntegerField(source="player_id")
    clan = serializers.IntegerField(source="clan_id", allow_null=True)
    points = serializers.IntegerField()
    shadow = serializers.IntegerField()


class FleetSerializer(serializers.Serializer[Fleet]):
    planet = serializers.IntegerField(source="planet_id")
    player = serializers.IntegerField(source="player_id")
    clan = serializers.IntegerField(source="clan_id", allow_null=True)
    ships = serializers.IntegerField()
    arrived_turn = serializers.IntegerField()


class StructureSerializer(serializers.Serializer[Structure]):
    id = serializers.IntegerField()
    planet = serializers.IntegerField(source="planet_id")
    type = serializers.CharField()
    kind = serializers.CharField()
    level = serializers.IntegerField()
    site = serializers.IntegerField(allow_null=True, help_text="An index into the map's sites.")
    health_percent = serializers.IntegerField(help_text="0 is a ruin.")
    working = serializers.BooleanField()
    experience = serializers.IntegerField()
    holder = serializers.IntegerField(source="holder_id", allow_null=True)
    builder_clan = serializers.IntegerField(source="builder_clan_id", allow_null=True)
    captor = serializers.IntegerField(source="captor_id", allow_null=True)
    captured_until_turn = serializers.IntegerField(allow_null=True)


class PlanetSiteSerializer(serializers.Serializer[Any]):
    lane = serializers.IntegerField()
    field = serializers.IntegerField()


class PlanetMapSerializer(serializers.Serializer[Any]):
    lanes = serializers.IntegerField()
    length = serializers.IntegerField()
    sites = PlanetSiteSerializer(many=True)


class NeighbourSerializer(serializers.Serializer[Any]):
    planet = serializers.IntegerField(source="planet.pk")
    strength = serializers.FloatField()


class PlanetDetailSerializer(PlanetBasicsSerializer):
    """A planet in full."""

    season = serializers.IntegerField(source="season_id")
    map = PlanetMapSerializer()
    external_map = serializers.CharField(allow_blank=True)
    militia = serializers.IntegerField(source="planet_details.militia")
    leader = serializers.IntegerField(source="planet_details.leader_id", allow_null=True)
    lead = serializers.IntegerField(source="planet_details.lead")
    defence = serializers.IntegerField(source="planet_details.defence.value")
    income = serializers.IntegerField(source="planet_details.income.value")
    influence = InfluenceSerializer(source="planet_details.influence", many=True)
    structures = StructureSerializer(source="planet_details.structures", many=True)
    fleets = FleetSerializer(source="planet_details.fleets", many=True)
    neighbours = NeighbourSerializer(source="planet_details.neighbours", many=True)

    def to_representation(self, planet: Planet) -> dict[str, Any]:
        setattr(planet, "planet_details", PlanetDetails(planet))  # noqa: B010
        return super().to_representation(planet)


class ActionRefusalSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    detail = serializers.CharField()


class PlanetActionSerializer(serializers.Serializer[Any]):
    action = serializers.ChoiceField(get_args(ActionName))
    refusal = ActionRefusalSerializer(allow_null=True, help_text="Null if the action is possible now.")
    credits = serializers.IntegerField(source="price.value", allow_null=True)
    ships = serializers.IntegerField(allow_null=True, help_text="The cost; for send and schedule, the most.")
    clan = serializers.IntegerField(source="clan.pk", allow_null=True)
    type = serializers.CharField(source="type.key", allow_null=True)
    structure = serializers.IntegerField(source="structure.pk", allow_null=True)


class PlanetActionsSerializer(serializers.Serializer[Any]):
    actions = PlanetActionSerializer(source="everything", many=True)
    free_sites = serializers.ListField(source="build_checks.free_sites", child=serializers.IntegerField())
    points_to_take = serializers.SerializerMethodField()

    @extend_schema_field(int)
    def get_points_to_take(self, options: Any) -> int:
        return options.planet_details.points_to_take(options.player.clan_id)


class SendSerializer(serializers.Serializer[Any]):
    ships = AmountField()
    plan = plan_field("Left out: a fleet of yours that is already there keeps its battle plan.")


class ShipCostSerializer(serializers.Serializer[Any]):
    ships = AmountField(allow_null=True, default=None, help_text="If given, any other cost in ships is refused.")


class EngageSerializer(ShipCostSerializer):
    clan = IdField()


class EngagementSerializer(serializers.Serializer[Any]):
    ships = serializers.IntegerField(help_text="The ships that each side lost.")


class PayerSerializer(serializers.Serializer[Any]):
    from_treasury = serializers.BooleanField(
        allow_null=True, default=None, help_text="Left out: your own credits where you may use them."
    )


class PriceSerializer(PayerSerializer):
    price = AmountField(min_value=0, allow_null=True, default=None, help_text="If given, any other price is refused.")


class BuildSerializer(PriceSerializer):
    type = serializers.CharField(max_length=50, help_text="A key of the ruleset's `structures`.")
    site = AmountField(min_value=0, allow_null=True, default=None, help_text="Left out: the first free site.")
