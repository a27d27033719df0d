"""The targets of the forms for a clan's settings, officers and board."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from clans.icons import encode_icon
from clans.models import Player
from clans.passwords import hash_password
from clans.rights import require_member, signed_in
from clans.selectors.board import board_posts
from clans.services import board, roles
from clans.services.clans import edit_clan
from clans.views.forms import ClanSettingsForm, PostForm
from core.web.forms import form_action, valid_form
from core.web.slow_forms import slow_form_action


def member_of(request: HttpRequest, pk: int) -> Player:
    """The signed-in player, who must be in the clan of the route."""
    player = signed_in(request)
    require_member(player, pk)
    return player


def password_and_icon(request: HttpRequest, **route: int) -> dict[str, Any]:
    """Those of the two that a `ClanForm` brought, ready to be stored."""
    details: dict[str, Any] = {}
    if upload := request.FILES.get("icon"):
        details["icon"] = encode_icon(upload)
    if password_hash := hash_password(signed_in(request), request.POST.get("password", "")):
        details["password_hash"] = password_hash
    return details


@slow_form_action(password_and_icon)
def save_settings(request: HttpRequest, slow_result: Callable[[], dict[str, Any]], pk: int) -> None:
    form = valid_form(request, ClanSettingsForm)
    details = form.details()
    if form.cleaned_data["remove_icon"]:
        details["icon"] = b""
    if form.cleaned_data["remove_password"]:
        details["password_hash"] = ""
    edit_clan(player=member_of(request, pk), **details | slow_result())
    messages.success(request, _("The clan's settings are saved."))


@form_action
def appoint(request: HttpRequest, pk: int, member_id: int) -> None:
    member = roles.appoint_officer(player=member_of(request, pk), member=get_object_or_404(Player, pk=member_id))
    messages.success(request, _("%(player)s is now an officer.") % {"player": member})


@form_action
def dismiss(request: HttpRequest, pk: int, member_id: int) -> None:
    member = roles.dismiss_officer(player=member_of(request, pk), member=get_object_or_404(Player, pk=member_id))
    messages.success(request, _("%(player)s is no longer an officer.") % {"player": member})


@form_action
def hand_over(request: HttpRequest, pk: int, member_id: int) -> None:
    member = roles.hand_over_clan(player=member_of(request, pk), member=get_object_or_404(Player, pk=member_id))
    messages.success(request, _("%(player)s now leads the clan. You are an officer.") % {"player": member})


@form_action
def write_post(request: HttpRequest, pk: int) -> HttpResponse:
    text = valid_form(request, PostForm).cleaned_data["text"]
    board.write_post(player=member_of(request, pk), text=text)
    return redirect("clan-board", pk)


@form_action
def delete_post(request: HttpRequest, pk: int, post_id: int) -> None:
    player = signed_in(request)
    board.delete_post(player=player, post=get_object_or_404(board_posts(player, pk), pk=post_id))
    messages.success(request, _("The post is removed."))


@form_action
def pin_post(request: HttpRequest, pk: int, post_id: int, pinned: bool) -> None:
    player, service = signed_in(request), board.pin_post if pinned else board.unpin_post
    service(player=player, post=get_object_or_404(board_posts(player, pk), pk=post_id))
