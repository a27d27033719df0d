"""Clans, their members, their board and their treaties in the API."""

from typing import Any

from rest_framework import serializers

from clans import texts
from clans.markup import post_html
from clans.models import Clan, Player, Post, Treaty
from clans.passwords import LONGEST_PASSWORD
from clans.selectors.clans import members_of
from clans.treaty_terms import LONGEST_NOTE, MOST_TURNS, Terms
from core.api.fields import AmountField, FlagField, IdField
from core.art import EMBLEM_COUNT
from core.ruleset.values import LARGEST


class ClanMemberSerializer(serializers.Serializer[Player]):
    id = serializers.IntegerField()
    username = serializers.CharField()
    role = serializers.ChoiceField(Player.Role.values)
    joined_at = serializers.DateTimeField(source="joined_clan_at", allow_null=True)


class ClanSerializer(serializers.Serializer[Clan]):
    """Takes clans from `with_rosters`."""

    id = serializers.IntegerField()
    name = serializers.CharField()
    tag = serializers.CharField()
    colour = serializers.CharField()
    emblem = serializers.IntegerField()
    icon_url = serializers.CharField(help_text="Empty if the clan shows its emblem.")
    description = serializers.CharField()
    has_password = serializers.BooleanField()
    takes_applications = serializers.BooleanField()
    is_ai = serializers.BooleanField()
    founder = serializers.SerializerMethodField()
    officers = serializers.SerializerMethodField()
    members = serializers.SerializerMethodField(help_text="Everybody in the clan, in the order of succession.")
    founded_at = serializers.DateTimeField()
    dissolved_at = serializers.DateTimeField(allow_null=True)

    def get_founder(self, clan: Clan) -> int | None:
        return next((member.pk for member in members_of(clan) if member.role == Player.Role.FOUNDER), None)

    def get_officers(self, clan: Clan) -> list[int]:
        return [member.pk for member in members_of(clan) if member.role == Player.Role.OFFICER]

    def get_members(self, clan: Clan) -> list[int]:
        return [member.pk for member in members_of(clan)]


class ClanFilterSerializer(serializers.Serializer[None]):
    dissolved = serializers.BooleanField(default=False, help_text="List the dissolved clans instead of the living.")


class ClanPasswordSerializer(serializers.Serializer[None]):
    password = serializers.CharField(required=False, allow_blank=True, allow_null=True, max_length=LONGEST_PASSWORD)


class ClanFoundingSerializer(ClanPasswordSerializer):
    name = serializers.CharField(max_length=texts.LONGEST_NAME)
    tag = serializers.CharField(min_length=texts.SHORTEST_TAG, max_length=texts.LONGEST_TAG)
    description = serializers.CharField(required=False, allow_blank=True, max_length=texts.LONGEST_DESCRIPTION)
    colour = serializers.RegexField(texts.COLOUR_PATTERN, required=False)
    emblem = AmountField(min_value=0, max_value=EMBLEM_COUNT - 1, required=False)
    takes_applications = FlagField(required=False, help_text="In place of a password.")


class ClanChangeSerializer(ClanFoundingSerializer):
    """What is left out stays. An empty password opens the clan to all."""

    name = serializers.CharField(max_length=texts.LONGEST_NAME, required=False)
    tag = serializers.CharField(min_length=texts.SHORTEST_TAG, max_length=texts.LONGEST_TAG, required=False)


class ClanIconSerializer(serializers.Serializer[None]):
    icon = serializers.FileField(help_text="PNG, JPEG or WebP, of at most 1 MB and 2,048 pixels a side.")


class ClanMemberChoiceSerializer(serializers.Serializer[None]):
    player = IdField()


class BoardPostSerializer(serializers.Serializer[Post]):
    id = serializers.IntegerField(read_only=True)
    author = serializers.IntegerField(source="author_id", read_only=True)
    text = serializers.CharField(max_length=texts.LONGEST_POST, help_text="Markdown, without images or HTML.")
    html = serializers.SerializerMethodField()
    pinned = serializers.BooleanField(read_only=True, help_text="It is the clan's standing orders.")
    created_at = serializers.DateTimeField(read_only=True)

    def get_html(self, post: Post) -> str:
        return self.context["names"].html(post.text) if "names" in self.context else post_html(post.text)


class TreatySerializer(serializers.Serializer[Treaty]):
    id = serializers.IntegerField()
    proposer = serializers.IntegerField(source="proposer_id")
    clan = serializers.IntegerField(source="recipient_id", help_text="The clan to which it was offered or declared.")
    kind = serializers.ChoiceField(Treaty.Kind.values)
    status = serializers.ChoiceField(
        Treaty.Status.values, help_text="A war declared on a partner is `offered` until the next turn."
    )
    outcome = serializers.ChoiceField(["", *Treaty.Outcome.values], help_text="Why it ended; empty until then.")
    created_at = serializers.DateTimeField()
    note = serializers.CharField(allow_null=True, help_text="This and all below are null for other clans.")
    turns = serializers.IntegerField(allow_null=True)
    ends_at_turn = serializers.IntegerField(allow_null=True)
    credits = serializers.IntegerField(allow_null=True)
    tribute = serializers.IntegerField(allow_null=True)
    deposit = serializers.IntegerField(allow_null=True)

    def to_representation(self, treaty: Treaty) -> dict[str, Any]:
        shown = super().to_representation(treaty)
        own = getattr(self.context["request"].user, "clan_id", None) in treaty.clan_ids
        return shown if own else shown | dict.fromkeys(("note", "ends_at_turn", *Terms._fields))


class TreatyOfferSerializer(serializers.Serializer[None]):
    clan = IdField()
    kind = serializers.ChoiceField(Treaty.Kind.values)
    note = serializers.CharField(max_length=LONGEST_NOTE, allow_blank=True, default="")
    turns = AmountField(max_value=MOST_TURNS, allow_null=True, default=None, help_text="After which it lapses.")
    credits = AmountField(
        min_value=-LARGEST, default=0, help_text="My treasury pays them once; negative asks for them."
    )
    tribute = AmountField(min_value=-LARGEST, default=0, help_text="The same, each turn.")
    deposit = AmountField(min_value=0, default=0, help_text="From each treasury. Whoever breaks the treaty loses it.")


class TreatyFilterSerializer(serializers.Serializer[None]):
    clan = IdField(required=False, help_text="Only this clan's.")
    kind = serializers.ChoiceField(Treaty.Kind.values, required=False)
    status = serializers.ChoiceField(Treaty.Status.values, required=False)
