"""How a battle is shown."""

from typing import Any

from rest_framework import serializers

from battles.engine import LEVELS
from battles.matches.api.shapes import MatchSerializer
from battles.models import Battle, Seat, Side
from battles.selectors.live import live_view
from battles.selectors.reports import explain_teams, influence_lines


def side_field(**options: Any) -> serializers.ChoiceField:
    return serializers.ChoiceField(Side.values, **options)


def ids_field(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), **options)


def objects_field(**options: Any) -> serializers.ListField:
    """The engine's own JSON, which docs/developers/battle-formats.md describes."""
    return serializers.ListField(child=serializers.DictField(), **options)


class BattleCommanderSerializer(serializers.Serializer[Any]):
    index = serializers.IntegerField(help_text="What orders and the state call this commander.")
    side = side_field()
    player = serializers.IntegerField(allow_null=True, help_text="Null for militia, chickens and a practice AI.")
    clan = serializers.IntegerField(allow_null=True)
    name = serializers.CharField(allow_blank=True)
    level = serializers.ChoiceField(LEVELS, help_text="The AI that plays it on autopilot.")
    autopilot = serializers.BooleanField()
    clock = serializers.DateTimeField(allow_null=True, help_text="When its time for this turn runs out.")


class BattleSummarySerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    kind = serializers.ChoiceField(Battle.Kind.values)
    opposition = serializers.ChoiceField(Battle.Opposition.values)
    garrison = serializers.BooleanField(help_text="The militia is a held planet's garrison.")
    walkover = serializers.ChoiceField(Battle.Walkover.values, allow_null=True, help_text="Set if won without a fight.")
    season = serializers.IntegerField(allow_null=True)
    season_turn = serializers.IntegerField()
    planet = serializers.IntegerField(allow_null=True)
    refereed = serializers.BooleanField()
    guided = serializers.BooleanField()
    status = serializers.ChoiceField(Battle.Status.values)
    winner = side_field(allow_null=True)
    attackers = ids_field()
    defenders = ids_field()
    commanders = BattleCommanderSerializer(many=True)
    revision = serializers.IntegerField(help_text="Rises with each change.")
    turn = serializers.IntegerField()
    to_move = side_field(allow_null=True)
    started_at = serializers.DateTimeField()
    deadline = serializers.DateTimeField(help_text="Then autopilots finish it, or an unreported one is called off.")
    paused_at = serializers.DateTimeField(allow_null=True)
    ended_at = serializers.DateTimeField(allow_null=True)
    state = serializers.DictField(allow_null=True, help_text="The board; null if it is fought in another game.")
    options = objects_field(help_text="The shop of each commander who is in person.")
    match = MatchSerializer(allow_null=True, help_text="Null unless it is fought in another game.")

    def to_representation(self, instance: Battle) -> dict[str, Any]:
        return super().to_representation(self.facts(instance, list(instance.seats.all())))

    def facts(self, battle: Battle, seats: list[Seat]) -> dict[str, Any]:
        live = live_view(battle, seats)
        names = {seat.player_id: seat.player.commander_name or seat.player.username for seat in seats}
        fixed = ("name", "kind", "opposition", "season_turn", "refereed", "guided")
        times = ("started_at", "deadline", "paused_at", "ended_at")
        return {
            **live,
            **{name: getattr(battle, name) for name in (*fixed, *times)},
            "garrison": battle.against_garrison,
            "walkover": battle.walkover or None,
            "match": battle.match if battle.refereed else None,
            "season": battle.season_id,
            "planet": battle.planet_id,
            "attackers": [seat.player_id for seat in seats if seat.side == Side.ATTACKER],
            "defenders": [seat.player_id for seat in seats if seat.side == Side.DEFENDER],
            "commanders": [{**each, "name": names.get(each["player"], "")} for each in live["commanders"]],
        }


class BattleLineSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    text = serializers.CharField()
    amount = serializers.IntegerField()


class BattleSeatSerializer(serializers.Serializer[Any]):
    player = serializers.IntegerField()
    username = serializers.CharField()
    clan = serializers.IntegerField(allow_null=True)
    side = side_field()
    autopilot = serializers.BooleanField()
    rating = serializers.IntegerField(help_text="At the battle's start.")
    ships = serializers.IntegerField()
    xp = serializers.IntegerField()
    influence = serializers.IntegerField()
    gift = serializers.IntegerField()
    ships_gained = serializers.IntegerField()
    rating_change = serializers.IntegerField(allow_null=True, help_text="Null if unrated.")
    repeats = serializers.IntegerField(help_text="Recent wins over the same opponents; each lessens XP and rating.")
    lines = BattleLineSerializer(many=True, help_text="They add up to `influence`.")


class BattleReasonSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    text = serializers.CharField()


class BattleSerializer(BattleSummarySerializer):
    map = serializers.DictField()
    external_map = serializers.CharField(allow_blank=True, help_text="The map in the other game, if refereed.")
    seats = BattleSeatSerializer(many=True)
    reasons = BattleReasonSerializer(many=True, help_text="Why the teams are as they are.")
    outcome = serializers.DictField(allow_null=True)

    def facts(self, battle: Battle, seats: list[Seat]) -> dict[str, Any]:
        reasons = zip(battle.reasons, explain_teams(battle.reasons), strict=True)
        return {
            **super().facts(battle, seats),
            "map": battle.map_document,
            "external_map": battle.planet.external_map if battle.refereed and battle.planet else "",
            "seats": [_seat(battle, seat) for seat in seats],
            "reasons": [{"code": reason["code"], "text": text} for reason, text in reasons],
            "outcome": battle.outcome,
        }


class BattleFrameSerializer(serializers.Serializer[Any]):
    happenings = objects_field()
    state = serializers.DictField()


class BattleForecastSerializer(BattleFrameSerializer):
    planned = serializers.DictField(help_text="The board after the orders, before the turn ends.")
    options = serializers.DictField(help_text="The commander's shop at that moment.")


class BattlePlannedOrdersSerializer(BattleForecastSerializer):
    turn = serializers.IntegerField()
    commander = serializers.IntegerField()
    orders = objects_field(help_text="What a run-out clock would play now.")
    dropped = serializers.CharField(allow_null=True, help_text="Why an order that was planned no longer fits.")


class BattleReplaySerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    engine_version = serializers.IntegerField()
    setup = serializers.DictField()
    seed = serializers.CharField(allow_null=True, help_text="Decimal digits; null until the battle is over.")
    log = objects_field()
    frames = BattleFrameSerializer(many=True, help_text="Frame N is the board after N turns.")


def _seat(battle: Battle, seat: Seat) -> dict[str, Any]:
    plain = ("side", "autopilot", "rating", "ships", "xp", "influence", "gift", "ships_gained", "rating_change")
    return {
        **{name: getattr(seat, name) for name in plain},
        "player": seat.player_id,
        "username": seat.player.username,
        "clan": seat.clan_id,
        "repeats": seat.repeats,
        "lines": influence_lines(battle, seat),
    }
