"""What the pages share that visitors post to, or that hash a password and so cannot run inside a transaction."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import auth
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers

from accounts.services.activity import note_address
from clans.models import Player
from core.actions.refusals import Refusal, Throttled
from core.web.forms import local_address
from core.web.limits import client_address, limit_request

# A refusal with one of these codes is shown at the field that caused it.
FIELDS_BY_CODE = {
    "invalid_name": ["username"],
    "name_taken": ["username"],
    "weak_password": ["new_password", "password"],
}


def form_page(
    request: HttpRequest,
    template: str,
    form_class: type[forms.Form],
    submit: Callable[..., HttpResponse],
    *,
    initial: dict[str, Any] | None = None,
    **context: object,
) -> HttpResponse:
    """Show a form, and pass what is posted to `submit`. If that refuses, show the form again with the cause."""
    form = form_class(request.POST if request.method == "POST" else None, initial=initial)
    refusal = None
    if form.is_valid():
        try:
            limit_request(request)
            return submit(**form.cleaned_data)
        except Refusal as error:
            refusal = error
            form.add_error(
                next((name for name in FIELDS_BY_CODE.get(error.code, ()) if name in form.fields), None), str(error)
            )
    status = refusal.status if refusal else 400 if form.errors else 200
    # 401 would promise a browser a kind of authentication that a form is not.
    response = render(request, template, {"form": form, **context}, status=400 if status == 401 else status)
    if isinstance(refusal, Throttled):
        response["Retry-After"] = refusal.retry_after
    add_never_cache_headers(response)
    return response


def next_address(request: HttpRequest) -> str:
    return local_address(request.POST.get("next") or request.GET.get("next", ""))


def after_signing_in(request: HttpRequest) -> str:
    """Where a returning player was heading, or else their briefing."""
    address = next_address(request)
    return reverse("briefing") if address == "/" else address


def sign_in(request: HttpRequest, player: Player, to: str | None = None) -> HttpResponse:
    """Start the player's session, and go on to `to` or to where they were heading."""
    auth.login(request, player)
    note_address(player, client_address(request))
    return HttpResponseRedirect(to or next_address(request))
