"""The battle room."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _

from battles.events import WAIT_REASONS
from battles.forms import RoomForm
from battles.models import Battle
from battles.selectors.room import forecast_for, room_entries, room_entry
from battles.services.room import ROOM_OPEN, enter_room, leave_room
from battles.views.listing import listed_battles
from campaign.models import Planet
from clans.models import Player
from clans.rights import signed_in, viewer
from core.actions.gate import require_state
from core.actions.refusals import refusal_of
from core.models import Season
from core.web.forms import form_action, page_form, valid_form
from core.web.links import page_url
from core.web.pages import page_query, page_view
from core.web.requested_season import requested_season

PAGE_SIZE = 30
BATTLES_SHOWN = 8


@page_view
def room_page(request: HttpRequest) -> HttpResponse:
    if (shown := requested_season(request)) and shown.rules.players_line_up:
        return HttpResponseRedirect(page_url("matches"))
    season, player = requested_season(request), viewer(request)
    if season is None:
        return render(request, "battles/room.html")
    entry = room_entry(season, player) if player else None
    choices = {"command": "autopilot" if entry.autopilot else "person", "mercenary": entry.mercenary} if entry else {}
    battles = listed_battles().filter(season=season)
    context = {
        "closed": refusal_of(require_state, season, ROOM_OPEN),
        "entry": entry,
        "form": page_form(request, RoomForm, initial=choices),
        "page_obj": Paginator(room_entries(season), PAGE_SIZE).get_page(page_query(request).get("page")),
        "running": battles.filter(status=Battle.Status.RUNNING)[:BATTLES_SHOWN],
        "latest": battles.exclude(status=Battle.Status.RUNNING)[:BATTLES_SHOWN],
    }
    if season.under_way:
        context |= _outlook(season, player)
    return render(request, "battles/room.html", context)


def _outlook(season: Season, player: Player | None) -> dict[str, Any]:
    picks, held_up = forecast_for(season, player, BATTLES_SHOWN)
    planets = Planet.objects.select_related("clan").in_bulk([*held_up, *(pick.target.planet for pick in picks)])
    players = Player.objects.select_related("clan").in_bulk({each.player for pick in picks for each in pick.fighters})
    return {
        "picks": [
            {
                "planet": planets[pick.target.planet],
                "insurgency": pick.insurgency,
                "attackers": [players[fighter.player] for fighter in pick.teams.attackers],
                "defenders": [players[fighter.player] for fighter in pick.teams.defenders],
            }
            for pick in picks
        ],
        "wait_reasons": [
            WAIT_REASONS[cause].sentence % {"planet": planets[planet].name} for planet, cause in held_up.items()
        ],
    }


@form_action
def enter(request: HttpRequest) -> None:
    choices = valid_form(request, RoomForm).cleaned_data
    enter_room(player=signed_in(request), autopilot=choices["command"] == "autopilot", mercenary=choices["mercenary"])
    messages.success(request, _("You are in the battle room."))


@form_action
def leave(request: HttpRequest) -> None:
    leave_room(player=signed_in(request))
    messages.success(request, _("You have left the battle room."))
