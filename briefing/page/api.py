from typing import Any

from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from briefing.guide import absence
from briefing.todo import Todo, TodoKind, todo_list
from clans.rights import signed_in
from clans.selectors.board import standing_orders
from core.actions.current_season import current_season
from core.api.views import ApiView


class TodoSerializer(serializers.Serializer[Todo]):
    kind = serializers.ChoiceField([kind.value for kind in TodoKind])
    text = serializers.CharField()
    button = serializers.CharField(help_text="A label for `url`.")
    url = serializers.CharField(help_text="The path of the page on which to act.")
    due = serializers.DateTimeField(allow_null=True)
    planet = serializers.IntegerField(allow_null=True)
    attack = serializers.IntegerField(allow_null=True, help_text="For `POST attacks/ID/join/`.")
    battle = serializers.IntegerField(allow_null=True, help_text="The battle or match.")


class HappenedSerializer(serializers.Serializer[Any]):
    since = serializers.DateTimeField(source="absence.since", help_text="The end of your last visit in a browser.")
    after_event = serializers.IntegerField(source="absence.after_event", help_text="For `GET events/?after=`.")
    turns = serializers.IntegerField(source="report.turns")
    planets_won = serializers.IntegerField(source="report.planets_won")
    planets_lost = serializers.IntegerField(source="report.planets_lost")
    battles = serializers.IntegerField(source="report.battles")
    victories = serializers.IntegerField(source="report.victories")
    influence = serializers.IntegerField(source="report.influence")


class BriefingSerializer(serializers.Serializer[Any]):
    todo = TodoSerializer(many=True, help_text="Most urgent first.")
    standing_orders = serializers.CharField(allow_null=True, help_text="The text of your clan's pinned post.")
    happened = HappenedSerializer()


class BriefingView(ApiView):
    permission_classes = [IsAuthenticated]
    serializer_class = BriefingSerializer

    def get(self, request: Request) -> Response:
        """What needs you, and what happened since your last visit."""
        player = signed_in(request)
        since = absence.since_last_visit(player)
        happened = {"absence": since, "report": absence.report(player, since)}
        orders, todo = standing_orders(None, player), todo_list(current_season(), player)
        return self.show({"todo": todo, "standing_orders": orders and orders.post.text, "happened": happened})
