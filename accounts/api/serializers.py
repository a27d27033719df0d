from typing import Any

from rest_framework import serializers

from accounts.services.passwords import LONGEST_PASSWORD
from clans.models import Player
from clans.selectors.perks import perk_slots
from clans.usernames import LONGEST_NAME
from core.api.fields import FlagField
from core.ruleset.doctrines import STYLES


class PasswordField(serializers.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=LONGEST_PASSWORD, trim_whitespace=False, **kwargs)


class CredentialsSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=LONGEST_NAME)
    password = PasswordField()


class SignUpSerializer(CredentialsSerializer):
    invitation = serializers.CharField(max_length=64, required=False, allow_blank=True)


class NewTokenSerializer(CredentialsSerializer):
    name = serializers.CharField(max_length=40, required=False, allow_blank=True)


class TokenSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField(allow_blank=True)
    created_at = serializers.DateTimeField()
    expires_at = serializers.DateTimeField()


class IssuedTokenSerializer(TokenSerializer):
    token = serializers.SerializerMethodField()

    def get_token(self, token: object) -> str:
        return self.context["text"]


class PlayerCommanderSerializer(serializers.Serializer[Any]):
    """Needs `rules` in its context to show a commander."""

    name = serializers.CharField(source="commander_name", max_length=LONGEST_NAME, allow_blank=True)
    perks = serializers.ListField(child=serializers.CharField(max_length=64), max_length=100)
    slots = serializers.SerializerMethodField()
    style = serializers.ChoiceField(STYLES, source="doctrine_style")  # type: ignore[assignment]
    raids = serializers.BooleanField(source="doctrine_raids")
    keeps = serializers.BooleanField(source="doctrine_keeps")

    def get_slots(self, player: Player) -> int:
        return perk_slots(player, self.context["rules"])


class CommanderChangeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=LONGEST_NAME, allow_blank=True, required=False)
    perks = serializers.ListField(child=serializers.CharField(max_length=64), max_length=100, required=False)
    style = serializers.ChoiceField(STYLES, required=False)  # type: ignore[assignment]
    raids = FlagField(required=False)
    keeps = FlagField(required=False)


class PlayerSerializer(serializers.Serializer[Any]):
    """What anybody may know. Needs `rules` in its context."""

    id = serializers.IntegerField()
    username = serializers.CharField()
    game_name = serializers.CharField(allow_blank=True, help_text="The name in the game in which matches are fought.")
    status = serializers.SerializerMethodField(help_text="active, pending, banned or deleted")
    is_ai = serializers.BooleanField()
    is_guest = serializers.BooleanField()
    joined_at = serializers.DateTimeField(source="date_joined")
    clan = serializers.IntegerField(source="clan_id", allow_null=True)
    role = serializers.CharField(allow_blank=True, help_text="founder, officer, member, or empty without a clan")
    xp = serializers.IntegerField()
    rank = serializers.SerializerMethodField()
    rating = serializers.IntegerField()
    commander = PlayerCommanderSerializer(source="*")

    def get_status(self, player: Player) -> str:
        return player.closure or "active"

    def get_rank(self, player: Player) -> int:
        return self.context["rules"].players.rank(player.xp)


class PreferencesSerializer(serializers.Serializer[Any]):
    language = serializers.CharField(max_length=8, allow_blank=True, required=False)
    time_zone = serializers.CharField(max_length=64, allow_blank=True, required=False)
    game_name = serializers.CharField(max_length=200, allow_blank=True, required=False)


class ConfirmationSerializer(serializers.Serializer[Any]):
    password = PasswordField(help_text="The present password; for an account without one, its name.")


class PasswordChangeSerializer(ConfirmationSerializer):
    new_password = PasswordField()


class EmailSerializer(serializers.Serializer[Any]):
    email = serializers.EmailField(max_length=254)


class EmailChangeSerializer(ConfirmationSerializer):
    email = serializers.EmailField(max_length=254, allow_blank=True, help_text="Empty removes the address.")


class LinkSerializer(serializers.Serializer[Any]):
    token = serializers.CharField(max_length=600, help_text="The `token` in the link's query.")


class PasswordResetSerializer(LinkSerializer):
    new_password = PasswordField()
