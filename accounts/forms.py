from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.services.passwords import LONGEST_PASSWORD
from accounts.services.preferences import zone_choices
from clans.models import Player
from clans.usernames import LONGEST_GAME_NAME, LONGEST_NAME


class PasswordField(forms.CharField):
    def __init__(self, autocomplete: str = "current-password", **kwargs: Any) -> None:
        widget = forms.PasswordInput({"autocomplete": autocomplete})
        super().__init__(max_length=LONGEST_PASSWORD, strip=False, widget=widget, **kwargs)


class NewPasswordField(PasswordField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__("new-password", help_text=_("At least 8 characters, and not a common password."), **kwargs)


class NameForm(forms.Form):
    username = forms.CharField(
        label=_("Name"),
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none", "autofocus": True}),
    )


class LoginForm(NameForm):
    password = PasswordField(label=_("Password"))


class SignUpForm(NameForm):
    password = NewPasswordField(label=_("Password"))


class NewPasswordForm(forms.Form):
    new_password = NewPasswordField(label=_("New password"))


class RecoveryForm(forms.Form):
    email = forms.EmailField(label=_("Email address"), max_length=254)


class ConfirmationForm(forms.Form):
    """Asks for the present password, or for the name of an account that has none."""

    password = PasswordField(label=_("Present password"))

    def __init__(self, *args: Any, player: Player, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.auto_id = f"{type(self).__name__}-%s"  # One page holds several of these forms.
        if not player.has_usable_password():
            self.fields["password"] = forms.CharField(label=_("Type your name to confirm"), max_length=LONGEST_NAME)


class PasswordChangeForm(ConfirmationForm):
    new_password = NewPasswordField(label=_("New password"))


class EmailForm(ConfirmationForm):
    field_order = ["email"]
    email = forms.EmailField(
        label=_("Email address"), max_length=254, required=False, help_text=_("Leave it empty to remove your address.")
    )


class PreferencesForm(forms.Form):
    language = forms.ChoiceField(
        label=_("Language"), required=False, choices=[("", _("As my browser")), *settings.LANGUAGES]
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        required=False,
        choices=lambda: [("", _("As my browser")), *zone_choices()],
        help_text=_("Emails follow the browser that you used last. Without JavaScript that means UTC."),
    )


class GameNameForm(forms.Form):
    game_name = forms.CharField(
        label=_("Name in the other game"),
        max_length=LONGEST_GAME_NAME,
        required=False,
        help_text=_("Opponents and game servers find you by it. Leave it empty if it is your name here."),
    )


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What is it for?"), max_length=40, required=False)


class CommanderForm(forms.Form):
    """The service checks perks and style against the ruleset."""

    name = forms.CharField(label=_("Commander's name"), max_length=LONGEST_NAME, required=False)
    perks = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    style = forms.CharField()
    raids = forms.BooleanField(
        label=_("Raid enemy structures"),
        required=False,
        help_text=_("Units stop to damage the structures that they pass."),
    )
    keeps = forms.BooleanField(
        label=_("Keep what is captured"),
        required=False,
        help_text=_("Otherwise it razes it. Without a clan it always does."),
    )
