"""allauth does the OAuth exchange and then hands over. Its tables stay empty: a player holds their Discord id."""

import logging
from http import HTTPStatus
from typing import Any

import requests
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.providers.base import AuthError, AuthProcess, ProviderException
from allauth.socialaccount.providers.discord.provider import DiscordProvider
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.discord.arrival import arrive, connect

logger = logging.getLogger(__name__)


class Exchange(DiscordOAuth2Adapter):
    authorize_url = f"{settings.DISCORD_API_URL}/oauth2/authorize"
    access_token_url = f"{settings.DISCORD_API_URL}/oauth2/token"
    profile_url = f"{settings.DISCORD_API_URL}/users/@me"

    def get_callback_url(self, request: HttpRequest, app: object) -> str:
        return settings.SITE_URL + reverse("discord-callback")


class Provider(DiscordProvider):
    oauth2_adapter_class = Exchange

    def extract_uid(self, data: Any) -> str:
        discord_id = data.get("id") if isinstance(data, dict) else None
        if not (isinstance(discord_id, str) and discord_id.isdecimal() and len(discord_id) <= 20):
            raise ProviderException("Discord named no user.")
        return discord_id


class SiteAdapter(DefaultSocialAccountAdapter):
    def get_requests_session(self) -> requests.Session:
        session = super().get_requests_session()
        session.hooks["response"].append(lambda response, **kwargs: response.raise_for_status())
        return session

    def populate_user(self, request: HttpRequest, sociallogin: Any, data: object) -> Any:
        return sociallogin.user

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        account, state = sociallogin.account, sociallogin.state
        if state.get("process") == AuthProcess.CONNECT:
            raise ImmediateHttpResponse(connect(request, account.uid))
        name = account.extra_data.get("global_name") or account.extra_data.get("username") or ""
        raise ImmediateHttpResponse(arrive(request, account.uid, str(name), **state["data"]))

    def on_authentication_error(
        self, request: HttpRequest, provider: object, error: str = "", exception: Exception | None = None, **kwargs: Any
    ) -> None:
        answer = getattr(exception, "response", None)
        if error == AuthError.CANCELLED:
            messages.info(request, _("You cancelled signing in with Discord."))
        elif answer is not None and answer.status_code == HTTPStatus.TOO_MANY_REQUESTS:
            wait = answer.headers.get("Retry-After", "60")
            messages.error(request, _("Discord is busy. Try again in %(seconds)s s.") % {"seconds": wait})
        else:
            if exception:
                logger.warning("Signing in with Discord failed: %s", exception)
            messages.error(request, _("Discord did not confirm who you are. Try again."))
        raise ImmediateHttpResponse(redirect("account" if request.user.is_authenticated else "login"))
