"""Entering and leaving the battle room."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from battles import events
from battles.models import RoomEntry
from battles.selectors.room import is_away
from campaign import ledger
from campaign.models import Fleet
from clans.models import Player
from core import clock
from core.actions.current_season import current_season, require_season
from core.actions.gate import ALWAYS, PREPARING, RUNNING, action
from core.actions.refusals import Refusal
from core.events import record
from core.models import Season

ROOM_OPEN = (*PREPARING, *RUNNING)


@action(when=ROOM_OPEN)
def enter_room(*, player: Player, autopilot: bool, mercenary: bool = False) -> RoomEntry:
    """Entering again changes the choices and keeps the player's place in the queue."""
    season = require_season()
    if season.rules.players_line_up and not player.is_ai:
        raise Refusal("no_room", _("This season has no battle room. Sign up on a match's page."))
    choices = {"autopilot": autopilot or player.is_ai, "mercenary": mercenary, "for_attack": False}
    entry, created = RoomEntry.objects.update_or_create(
        season=season, player=player, defaults={**choices, "entered_at": clock.now()}
    )
    if created:
        # A hangar must exist for an idle turn to refill it.
        ledger.open_wallets([player.pk])
    record(events.ROOM_CHANGED)
    return entry


@action(when=ALWAYS, by_anyone=True)
def leave_room(*, player: Player) -> None:
    """A battle that has begun goes on."""
    if RoomEntry.objects.filter(season=current_season(), player=player).delete()[0]:
        record(events.ROOM_CHANGED)


def tidy_room(season: Season, due_players: Collection[int]) -> None:
    """Before the autohost: show out those who are away or have no attack left, and put in those whose attack is due."""
    fleets = Fleet.objects.filter(season=season, player=OuterRef("player"))
    leaving = RoomEntry.objects.filter(is_away(season) | (Q(for_attack=True) & ~Exists(fleets)), season=season)
    if entries := list(leaving.order_by("pk")):
        RoomEntry.objects.filter(pk__in=[entry.pk for entry in entries]).delete()
    for entry in entries:
        if not entry.for_attack:
            record(events.ROOM_LAPSED, to_player=entry.player_id)
    called_in = [RoomEntry(season=season, player_id=pk, autopilot=False, for_attack=True) for pk in sorted(due_players)]
    RoomEntry.objects.bulk_create(called_in, ignore_conflicts=True)
