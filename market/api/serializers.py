from typing import Any

from rest_framework import serializers

from core.api.fields import AmountField, FlagField, IdField
from market.models import Order, OrderStatus, Side, Trade


class MarketOrderSerializer(serializers.ModelSerializer[Order]):
    class Meta:
        model = Order
        fields = ["id", "planet", "player", "side", "quantity", "price", "filled", "remaining", "status", "created_at"]
        read_only_fields = fields


class MarketOrderTermsSerializer(serializers.Serializer[Any]):
    planet = IdField()
    side = serializers.ChoiceField(Side.choices)
    quantity = AmountField(help_text="Points of influence.")
    price = AmountField(help_text="Credits for each point: the most to pay, or the least to accept.")
    at_once = FlagField(default=False, help_text="Fill in full or be refused. A buy then needs only what it costs.")


class MarketOrderFilterSerializer(serializers.Serializer[Any]):
    planet = IdField(required=False)
    status = serializers.ChoiceField(OrderStatus.choices, required=False)


class MarketFillSerializer(serializers.Serializer[Any]):
    player = serializers.IntegerField(allow_null=True, help_text="The other party; null for the locals.")
    quantity = serializers.IntegerField()
    price = serializers.IntegerField()


class MarketPreviewSerializer(serializers.Serializer[Any]):
    fills = MarketFillSerializer(source="match.fills", many=True)
    filled = serializers.IntegerField(source="match.points")
    credits = serializers.IntegerField(source="match.credits", help_text="What the fills cost, or bring in.")
    remaining = serializers.IntegerField(source="match.remaining", help_text="What would stay open.")
    escrow = serializers.IntegerField(help_text="The credits that would cover what stays open.")
    cancels = serializers.SerializerMethodField(help_text="Your own orders that this one would meet and cancel.")
    control_changes = serializers.BooleanField()
    clan = serializers.IntegerField(source="after.clan", allow_null=True, help_text="In control afterwards.")
    owner = serializers.IntegerField(source="after.owner", allow_null=True)

    def get_cancels(self, preview: Any) -> list[int]:
        return [order.id for order in preview.match.cancelled]


class TakeoverSerializer(serializers.Serializer[Any]):
    quantity = serializers.IntegerField()
    price = serializers.IntegerField(help_text="The limit at which the whole quantity fills now.")
    credits = serializers.IntegerField(help_text="What it costs. The cover is quantity times price.")


class BookLevelSerializer(serializers.Serializer[Any]):
    price = serializers.IntegerField()
    quantity = serializers.IntegerField()


class BookSerializer(serializers.Serializer[Any]):
    bids = BookLevelSerializer(many=True)
    asks = BookLevelSerializer(many=True)


class TradeSerializer(serializers.ModelSerializer[Trade]):
    class Meta:
        model = Trade
        fields = ["id", "planet", "buyer", "seller", "quantity", "price", "turn", "created_at"]
        read_only_fields = fields


class TradeFilterSerializer(serializers.Serializer[Any]):
    planet = IdField(required=False)
    player = IdField(required=False, help_text="Only trades in which this player bought or sold.")
