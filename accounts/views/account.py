"""A player's own settings.

Forms with a password, and the one that answers with a token, carry no action token: their work must neither run inside
a transaction nor be stored.
"""

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import forms
from accounts.selectors import commander_sheet
from accounts.services import discord, email, passwords, tokens
from accounts.services.game_names import set_game_name
from accounts.services.preferences import set_preferences
from clans.rights import signed_in
from core.actions.current_season import current_rules
from core.actions.refusals import refusal_of
from core.web.forms import form_action, page_form, valid_form
from core.web.pages import page_view


@page_view
@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    player = signed_in(request)
    preferences = {"language": player.language, "time_zone": player.time_zone}
    context = {
        "player": player,
        "commander": commander_sheet(player, current_rules()),
        "tokens": tokens.tokens_of(player),
        "email_enabled": settings.EMAIL_ENABLED,
        "disconnect_refusal": refusal_of(discord.check_disconnect, player),
        "password_form": page_form(request, forms.PasswordChangeForm, player=player),
        "email_form": page_form(request, forms.EmailForm, player=player, initial={"email": player.email}),
        "preferences_form": page_form(request, forms.PreferencesForm, initial=preferences),
        "game_name_form": page_form(request, forms.GameNameForm, initial={"game_name": player.game_name}),
        "token_form": page_form(request, forms.TokenForm),
        "deletion_form": page_form(request, forms.ConfirmationForm, player=player),
    }
    return render(request, "accounts/account.html", context)


@form_action
def change_password(request: HttpRequest) -> None:
    player = signed_in(request)
    passwords.change_password(
        player=player, **valid_form(request, forms.PasswordChangeForm, player=player).cleaned_data
    )
    auth.update_session_auth_hash(request, player)
    messages.success(request, _("Your new password is set. Other browsers are signed out, and your tokens revoked."))


@form_action
def change_email(request: HttpRequest) -> None:
    player = signed_in(request)
    data = valid_form(request, forms.EmailForm, player=player).cleaned_data
    email.change_email(player=player, **data)
    if data["email"]:
        messages.success(request, _("Open the link that is on its way to %(email)s.") % {"email": data["email"]})
    else:
        messages.success(request, _("Your email address is removed."))


@form_action
def change_game_name(request: HttpRequest) -> None:
    set_game_name(player=signed_in(request), **valid_form(request, forms.GameNameForm).cleaned_data)
    messages.success(request, _("Your name in the other game is saved."))


@form_action
def change_preferences(request: HttpRequest) -> HttpResponse:
    player = signed_in(request)
    set_preferences(player=player, **valid_form(request, forms.PreferencesForm).cleaned_data)
    with translation.override(player.language or translation.get_language()):
        messages.success(request, _("Your language and time zone are saved."))
    response = redirect("account")
    response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)  # The footer's switcher left it, and it beats the browser.
    return response


@never_cache
@form_action
def issue_token(request: HttpRequest) -> HttpResponse:
    token, text = tokens.issue_token(player=signed_in(request), **valid_form(request, forms.TokenForm).cleaned_data)
    context = {"token": token, "text": text, "site_url": settings.SITE_URL, "refresh_url": reverse("account")}
    return render(request, "accounts/new_token.html", context)


@form_action
def revoke_token(request: HttpRequest, pk: int) -> None:
    tokens.revoke_token(player=signed_in(request), token_id=pk)
    messages.success(request, _("The token is revoked."))


@form_action
def disconnect_discord(request: HttpRequest) -> None:
    discord.disconnect_discord(player=signed_in(request))
    messages.success(request, _("Discord is disconnected."))
