"""A clan's research."""

from typing import Any, get_args

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.planet_serializers import ActionRefusalSerializer
from campaign.models import Research
from campaign.selectors.modifiers import Effects
from campaign.selectors.research import ResearchChecks
from campaign.selectors.research_tree import State, project_states
from campaign.services.research import cancel_research, queue_research
from clans.rights import signed_in
from core.api.fields import TextField
from core.api.views import ApiView


class ResearchSerializer(serializers.Serializer[Research]):
    id = serializers.IntegerField()
    project = serializers.CharField()
    status = serializers.ChoiceField(Research.Status.values)
    officer = serializers.IntegerField(source="officer_id")
    queued_at = serializers.DateTimeField()
    ends_at = serializers.DateTimeField(allow_null=True)
    lapses_at = serializers.DateTimeField(allow_null=True)


class ProjectStateSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    name = TextField(source="project.name")
    state = serializers.ChoiceField(get_args(State))
    credits = serializers.IntegerField(source="project.credits")
    ships = serializers.IntegerField(source="project.ships")
    seconds = serializers.IntegerField()
    requires = serializers.ListField(source="project.requires", child=serializers.CharField())
    research = serializers.IntegerField(source="run.pk", allow_null=True)
    ends_at = serializers.DateTimeField(allow_null=True, help_text="For a queued project, when it is expected to.")
    shared = serializers.BooleanField(help_text="A research partner has it, so its modifiers apply.")
    refusal = ActionRefusalSerializer(allow_null=True, help_text="Why you cannot queue it now.")
    refunded_credits = serializers.IntegerField(help_text="What cancelling returns, with all that needed it.")
    lost_credits = serializers.IntegerField()
    lost_ships = serializers.IntegerField()


class ResearchTreeSerializer(serializers.Serializer[Any]):
    results = ResearchSerializer(many=True, help_text="Finished, running and queued, in the queue's order.")
    next = serializers.CharField(allow_null=True, help_text="Always null: the tree bounds the list.")
    projects = ProjectStateSerializer(many=True)


class NewResearchSerializer(serializers.Serializer[Any]):
    project = serializers.CharField(max_length=40, help_text="A key of the ruleset's `research.projects`.")


class ResearchTreeView(ApiView):
    permission_classes = [IsAuthenticated]
    serializer_class = ResearchTreeSerializer

    @extend_schema(operation_id="research_tree")
    def get(self, request: Request) -> Response:
        """Your clan's research, and the state of every project."""
        research_checks = ResearchChecks(self.season, signed_in(request))
        projects = project_states(research_checks, Effects(self.season))
        return self.show({"results": list(research_checks.standing.values()), "next": None, "projects": projects})

    @extend_schema(request=NewResearchSerializer, responses={201: ResearchSerializer})
    def post(self, request: Request) -> Response:
        """As an officer, queue a project and pay for it from the treasury."""
        research = queue_research(player=signed_in(request), **self.valid(NewResearchSerializer))
        return Response(ResearchSerializer(research).data, status=201)


class ResearchView(ApiView):
    permission_classes = [IsAuthenticated]
    serializer_class = ResearchSerializer

    def get(self, request: Request, pk: int) -> Response:
        """One run of a project by your clan."""
        return self.show(self._research(pk))

    def delete(self, request: Request, pk: int) -> Response:
        """Cancel it, and the queued projects that needed it."""
        cancel_research(player=signed_in(request), research=self._research(pk))
        return Response(status=204)

    def _research(self, pk: int) -> Research:
        return get_object_or_404(Research, pk=pk, clan_id=signed_in(self.request).clan_id or 0)
