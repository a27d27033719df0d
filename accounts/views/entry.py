"""Signing up, in and out."""

from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.backend import identify
from accounts.forms import LoginForm, SignUpForm
from accounts.services.admission import admission
from accounts.services.first_admin import create_first_admin, require_setup_link
from accounts.services.signup import keep_guest, sign_up
from accounts.views.base import after_signing_in, form_page, next_address, sign_in
from clans.models import Player
from clans.rights import signed_in, viewer
from core.events import recheck_sockets
from core.web.limits import client_address
from core.web.questions import question_page


def signup(request: HttpRequest) -> HttpResponse:
    if player := viewer(request):
        return redirect("keep-account" if player.is_guest else next_address(request))
    code = request.GET.get("invitation", "")

    def submit(username: str, password: str) -> HttpResponse:
        address = client_address(request)
        return welcome(request, sign_up(username=username, password=password, invitation=code, address=address))

    return form_page(request, "accounts/signup.html", SignUpForm, submit, terms=admission(code), **_ways_in(request))


def welcome(request: HttpRequest, player: Player, to: str | None = None) -> HttpResponse:
    if not player.is_active:
        return render(request, "accounts/pending.html", {"newcomer": player})
    messages.success(request, _("Welcome, %(name)s.") % {"name": player})
    return sign_in(request, player, to)


def login(request: HttpRequest) -> HttpResponse:
    def submit(username: str, password: str) -> HttpResponse:
        return sign_in(request, identify(request, username=username, password=password), after_signing_in(request))

    return form_page(request, "accounts/login.html", LoginForm, submit, **_ways_in(request))


@require_POST
def logout(request: HttpRequest) -> HttpResponse:
    if question := question_page(request, back="/"):
        return question
    player = viewer(request)
    auth.logout(request)
    if player:
        recheck_sockets(player.pk)
    return redirect("/")


def first_admin(request: HttpRequest) -> HttpResponse:
    token = request.GET.get("token", "")
    require_setup_link(token)

    def submit(username: str, password: str) -> HttpResponse:
        admin = create_first_admin(token=token, username=username, password=password)
        return sign_in(request, admin, reverse("admin:index"))

    return form_page(request, "accounts/first_admin.html", SignUpForm, submit)


@login_required
def keep_account(request: HttpRequest) -> HttpResponse:
    if not signed_in(request).is_guest:
        return redirect("account")

    def submit(username: str, password: str) -> HttpResponse:
        player = keep_guest(player=signed_in(request), username=username, password=password)
        auth.update_session_auth_hash(request, player)
        messages.success(request, _("The account is yours, %(name)s.") % {"name": player})
        return redirect(next_address(request))

    return form_page(request, "accounts/keep.html", SignUpForm, submit)


def _ways_in(request: HttpRequest) -> dict[str, Any]:
    return {"next": next_address(request), "email_enabled": settings.EMAIL_ENABLED}
