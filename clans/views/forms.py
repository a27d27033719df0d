"""The forms of the clan and diplomacy pages. The services check what is typed; these only carry it."""

from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from clans import icons, texts
from clans.models import Treaty
from clans.passwords import LONGEST_PASSWORD
from clans.treaty_terms import LONGEST_NOTE, MOST_TURNS, Terms
from core.art import CLAN_COLOURS, EMBLEM_COUNT
from core.text.numbers import LARGEST_ID
from core.web.fields import AmountField, LinesField

OWN_COLOUR = "own"


class ClanForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=texts.LONGEST_NAME, widget=forms.TextInput({"dir": "auto"}))
    tag = forms.CharField(
        label=_("Tag"),
        max_length=texts.LONGEST_TAG,
        help_text=format_lazy(
            _("{least} to {most} letters or digits."), least=texts.SHORTEST_TAG, most=texts.LONGEST_TAG
        ),
    )
    colour = forms.CharField(label=_("Colour"), required=False)
    own_colour = forms.CharField(label=_("Another colour"), required=False, widget=forms.ColorInput)
    emblem = forms.IntegerField(label=_("Emblem"), required=False)
    description = forms.CharField(
        label=_("Description"),
        required=False,
        widget=forms.Textarea({"maxlength": texts.LONGEST_DESCRIPTION, "dir": "auto"}),
        help_text=format_lazy(_("Everybody can read it. Up to {most} characters."), most=texts.LONGEST_DESCRIPTION),
    )
    icon = forms.FileField(
        label=_("Icon"),
        required=False,
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp"}),
        help_text=format_lazy(
            _("Shown in place of the emblem. PNG, JPEG or WebP, up to {size} MB and {pixels} pixels a side."),
            size=icons.MOST_MEGABYTES,
            pixels=icons.MOST_PIXELS,
        ),
    )
    password = forms.CharField(
        label=_("Joining password"),
        required=False,
        max_length=LONGEST_PASSWORD,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
        help_text=_("Whoever knows it can join at once."),
    )
    takes_applications = forms.BooleanField(
        label=_("Take applications"),
        required=False,
        help_text=_("In place of a password: nobody joins until an officer accepts them."),
    )

    colours = CLAN_COLOURS
    emblems = range(EMBLEM_COUNT)

    def details(self) -> dict[str, Any]:
        """The arguments for the services, but for the password and the icon."""
        data = self.cleaned_data
        colour = data["own_colour"] if data["colour"] == OWN_COLOUR else data["colour"]
        plain = ("name", "tag", "description", "emblem", "takes_applications")
        return {name: data[name] for name in plain} | {"colour": colour or None}

    def shown_colour(self) -> str:
        colour = self["colour"].value()
        return str(self["own_colour"].value() if colour == OWN_COLOUR else colour)

    def shown_emblem(self) -> int:
        return next((index for index in self.emblems if str(index) == str(self["emblem"].value())), 0)


class ClanSettingsForm(ClanForm):
    remove_icon = forms.BooleanField(label=_("Remove the icon"), required=False)
    remove_password = forms.BooleanField(label=_("Remove the password, so that anybody can join"), required=False)

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("password") and data.get("remove_password"):
            self.add_error("password", _("Either type a new password or remove the password, not both."))
        if data.get("icon") and data.get("remove_icon"):
            self.add_error("icon", _("Either choose a new icon or remove the icon, not both."))


def initial_look(colour: str, emblem: int) -> dict[str, Any]:
    return {"colour": colour if colour in CLAN_COLOURS else OWN_COLOUR, "own_colour": colour, "emblem": emblem}


class PostForm(forms.Form):
    text = forms.CharField(
        label=_("New post"),
        widget=forms.Textarea({"maxlength": texts.LONGEST_POST, "dir": "auto"}),
        help_text=format_lazy(
            _("Markdown without images: **bold**, *italic*, lists, quotes and links. Up to {most} characters."),
            most=texts.LONGEST_POST,
        ),
    )


_PAYERS = [("we", _("We pay")), ("they", _("They pay"))]


class OfferForm(forms.Form):
    clan = forms.IntegerField(label=_("Clan"), min_value=1, max_value=LARGEST_ID)
    kind = forms.ChoiceField(label=_("Treaty"), choices=Treaty.Kind.choices)
    turns = AmountField(label=_("Turns until it lapses"), max_value=MOST_TURNS, required=False)
    deposit = AmountField(label=_("Deposit from each treasury"), min_value=0, required=False)
    credits = AmountField(label=_("Credits once"), min_value=0, required=False)
    credits_payer = forms.ChoiceField(label=_("Who pays them"), choices=_PAYERS, required=False)
    tribute = AmountField(label=_("Credits each turn"), min_value=0, required=False)
    tribute_payer = forms.ChoiceField(label=_("Who pays each turn"), choices=_PAYERS, required=False)
    note = LinesField(label=_("Note"), max_length=LONGEST_NOTE, required=False, widget=forms.Textarea({"rows": 2}))

    def terms(self) -> Terms:
        data = self.cleaned_data
        credits, tribute = (
            (data[name] or 0) * (-1 if data[f"{name}_payer"] == "they" else 1) for name in ("credits", "tribute")
        )
        return Terms(data["turns"], credits, tribute, data["deposit"] or 0)


class ChosenClanForm(forms.Form):
    """The list above the offers, which may have moved on from the clan that they were drawn for."""

    chosen = forms.IntegerField(label=_("Clan"), min_value=1, max_value=LARGEST_ID, required=False)

    def add_prefix(self, field_name: str) -> str:
        return "with"
