from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clans.accounts.names import LONGEST_NAME
from clans.accounts.services.passwords import LONGEST_PASSWORD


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
