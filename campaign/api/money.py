"""The treasury, and statements."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from campaign import ledger
from campaign.models import AccountKind, Asset, Reason
from campaign.selectors.statement import statement
from campaign.selectors.wallets import treasury_credits
from campaign.services.research import pay_into_treasury
from clans.models import Player
from clans.rights import require_clan, signed_in
from core.api.fields import AmountField, IdField
from core.api.pagination import PAGE_SIZE
from core.api.views import ApiView


class TreasurySerializer(serializers.Serializer[Any]):
    clan = serializers.IntegerField()
    credits = serializers.IntegerField()


class DepositSerializer(serializers.Serializer[Any]):
    credits = AmountField()


class StatementLineSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="entry.pk")
    turn = serializers.IntegerField(source="entry.turn")
    time = serializers.DateTimeField(source="entry.created_at")
    asset = serializers.ChoiceField(Asset.values, source="entry.asset")
    amount = serializers.IntegerField(help_text="Negative when it left the account.")
    reason = serializers.ChoiceField(Reason.values, source="entry.reason")
    planet = serializers.IntegerField(source="entry.planet_id", allow_null=True)
    project = serializers.CharField(allow_null=True, help_text="The research project that was paid or refunded.")
    other_kind = serializers.ChoiceField(AccountKind.values, source="other.kind")
    other_id = serializers.IntegerField(source="other.id", help_text="A player, clan or battle; otherwise 0.")


class StatementFilterSerializer(serializers.Serializer[Any]):
    asset = serializers.ChoiceField(Asset.values, required=False)
    before = IdField(min_value=0, required=False)


class TreasuryView(ApiView):
    permission_classes = [IsAuthenticated]
    serializer_class = TreasurySerializer

    def get(self, request: Request) -> Response:
        """Your clan's treasury."""
        clan_id = require_clan(signed_in(request))
        return self.show({"clan": clan_id, "credits": treasury_credits(self.season, clan_id)})

    @extend_schema(request=DepositSerializer)
    def post(self, request: Request) -> Response:
        """Pay credits in. They cannot be taken out again."""
        pay_into_treasury(player=signed_in(request), **self.valid(DepositSerializer))
        return self.get(request)


class StatementView(ApiView):
    permission_classes = [IsAuthenticated]
    serializer_class = StatementLineSerializer

    def account(self, player: Player) -> ledger.Account:
        return ledger.purse(player.pk)

    @extend_schema(parameters=[StatementFilterSerializer], responses=StatementLineSerializer(many=True))
    def get(self, request: Request) -> Response:
        """What came in and went out, newest first."""
        wanted = self.valid(StatementFilterSerializer)
        page = statement(self.season, self.account(signed_in(request)), size=PAGE_SIZE, **wanted)
        older = replace_query_param(request.build_absolute_uri(), "before", page.older) if page.older else None
        return Response({"results": self.get_serializer(page.lines, many=True).data, "next": older})


class TreasuryStatementView(StatementView):
    def account(self, player: Player) -> ledger.Account:
        return ledger.treasury(require_clan(player))
