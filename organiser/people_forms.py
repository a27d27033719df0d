"""The forms of the operations on players and clans."""

from typing import Any

from django import forms
from django.contrib.auth.models import Group, Permission
from django.utils.translation import gettext_lazy as _

from campaign.admin.forms import PlanetField
from campaign.models import Asset
from clans import texts
from clans.models import Player
from clans.selectors.clans import living_clans
from clans.usernames import LONGEST_NAME
from core.admin import OperationForm
from core.ruleset.values import LARGEST
from core.web.fields import AmountField
from organiser.roles import DESCRIPTIONS, ORGANISERS, permission_labels


class RenameForm(OperationForm):
    username = forms.CharField(label=_("New name"), max_length=LONGEST_NAME)

    unlogged = ("username",)  # The log outlives a deleted account.


class TreasuryForm(OperationForm):
    amount = AmountField(
        label=_("Amount"),
        min_value=-LARGEST,
        widget=forms.TextInput({"autocomplete": "off"}),
        help_text=_("A negative amount takes away."),
    )
    note = forms.CharField(label=_("Note"), max_length=200, help_text=_("Those whose balance it is will read this."))


class BalanceForm(TreasuryForm):
    asset = forms.TypedChoiceField(
        label=_("What"), choices=Asset.choices, coerce=Asset, initial=Asset.CREDITS, widget=forms.RadioSelect
    )
    planet = PlanetField(
        label=_("Planet"), required=False, help_text=_("Only for influence: its name, or its number like #12.")
    )

    field_order = ("asset", "amount", "planet")


class RecordsField(forms.ModelMultipleChoiceField):
    def clean(self, value: Any) -> Any:
        """Django lets an id that is too large for SQLite through to it."""
        try:
            return super().clean(value)
        except OverflowError:
            raise forms.ValidationError(self.error_messages["invalid_list"], code="invalid_list") from None


class RightsForm(OperationForm):
    groups = RecordsField(
        Group.objects.order_by("pk"), label=_("Roles"), required=False, widget=forms.CheckboxSelectMultiple
    )
    superuser = forms.BooleanField(
        label=_("Superuser"), required=False, help_text=_("Everything, including staff rights and backups.")
    )
    permissions = RecordsField(
        Permission.objects.filter(group__name=ORGANISERS).order_by("name"),
        label=_("Single permissions"),
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "long-list"}),
        help_text=_("An operation also takes the permission to view its kind of record."),
    )

    def prepare(self) -> None:
        player, fields = self.subject, dict[str, Any](self.fields)
        fields["groups"].label_from_instance = lambda group: DESCRIPTIONS.get(group.name, group.name)
        labels = permission_labels()
        fields["permissions"].label_from_instance = lambda permission: labels.get(permission.codename, permission.name)
        self.initial = {
            "groups": player.groups.all(),
            "permissions": player.user_permissions.all(),
            "superuser": player.is_superuser,
        }

    def details(self) -> str:
        values = self.cleaned_data
        rights = [*(group.name for group in values["groups"]), *(each.codename for each in values["permissions"])]
        return ", ".join(["superuser", *rights] if values["superuser"] else rights)


class ClanNameForm(OperationForm):
    name = forms.CharField(label=_("Name"), max_length=texts.LONGEST_NAME)
    tag = forms.CharField(label=_("Tag"), max_length=texts.LONGEST_TAG)

    def prepare(self) -> None:
        self.initial = {"name": self.subject.name, "tag": self.subject.tag}


class FounderForm(OperationForm):
    member = forms.ModelChoiceField(Player.objects.none(), label=_("New founder"))

    def prepare(self) -> None:
        field: Any = self.fields["member"]
        field.queryset = self.subject.members.exclude(role=Player.Role.FOUNDER).order_by("username")


class FactionForm(OperationForm):
    name = forms.CharField(label=_("Name"), max_length=texts.LONGEST_NAME)
    tag = forms.CharField(
        label=_("Tag"), max_length=texts.LONGEST_TAG, required=False, help_text=_("Empty makes one from the name.")
    )


class ColourForm(OperationForm):
    colour = forms.CharField(label=_("Colour"), widget=forms.ColorInput)

    def prepare(self) -> None:
        self.initial = {"colour": self.subject.colour}


class ClanField(forms.ModelChoiceField):
    def to_python(self, value: Any) -> Any:
        """Django lets an id that is too large for SQLite through to it."""
        return super().to_python(0 if len(str(value or "")) > 18 else value)


class MoveForm(OperationForm):
    clan = ClanField(living_clans(), label=_("To"), required=False, empty_label=_("No clan"))

    def prepare(self) -> None:
        self.initial = {"clan": self.subject.clan_id}
