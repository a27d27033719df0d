"""What follows once Discord has said who somebody is."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.backend import require_open
from accounts.forms import NameForm
from accounts.services.admission import admission
from accounts.services.discord import claiming_discord, connect_discord
from accounts.services.signup import sign_up
from accounts.views.base import form_page, sign_in
from accounts.views.entry import welcome
from clans.models import Player
from clans.rights import viewer
from core.web.limits import client_address

NEWCOMER = "discord_newcomer"


def arrive(request: HttpRequest, discord_id: str, name: str, *, invitation: str, to: str) -> HttpResponse:
    if player := Player.objects.filter(discord_id=discord_id).first():
        require_open(player)
        return sign_in(request, player, reverse("briefing") if to == "/" else to)
    admission(invitation)
    request.session.cycle_key()
    request.session[NEWCOMER] = {"id": discord_id, "name": name, "invitation": invitation, "to": to}
    return redirect("discord-name")


def connect(request: HttpRequest, discord_id: str) -> HttpResponse:
    if player := viewer(request):
        connect_discord(player=player, discord_id=discord_id)
        messages.success(request, _("You can now sign in with Discord."))
    return redirect("account")


def choose_name(request: HttpRequest) -> HttpResponse:
    newcomer = request.session.get(NEWCOMER)
    if newcomer is None:
        return redirect("login")

    def submit(username: str) -> HttpResponse:
        terms = {"invitation": newcomer["invitation"], "discord_id": newcomer["id"]}
        with claiming_discord():
            player = sign_up(username=username, password=None, address=client_address(request), **terms)
        del request.session[NEWCOMER]
        return welcome(request, player, newcomer["to"])

    return form_page(request, "accounts/discord_name.html", NameForm, submit, initial={"username": newcomer["name"]})
