"""Locking a match, moving it from stage to stage, and telling those concerned. All of it runs under the gate."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django.utils.translation import gettext as _

from battles.matches import events
from battles.matches.models import Match
from battles.services.progress import lock_battle, store_change
from battles.services.stopped_time import make_up_for_outage
from core import clock
from core.actions.refusals import Refusal
from core.events import EventKind, record


def lock_match(battle_id: int) -> Match:
    """The time of an outage is given back first, so that its deadline can be held against anybody."""
    make_up_for_outage()
    battle = lock_battle(battle_id)
    if not battle.refereed:
        raise Refusal("not_refereed", _("This battle is fought on the site, so it needs no report."))
    return battle.match


def enter_stage(match: Match, stage: str, deadline: datetime) -> None:
    match.open_stage, match.extension_side, match.extension_minutes = stage, "", 0
    set_deadline(match, deadline)


def set_deadline(match: Match, deadline: datetime) -> None:
    match.battle.deadline = deadline
    left = deadline - (match.battle.paused_at or clock.now())
    match.remind_before = min(timedelta(minutes=match.rules.reminder_minutes), left / 2)


def store_match(match: Match) -> None:
    """Save it, and refresh the pages that show it."""
    battle = match.battle
    match.save()
    store_change(battle, match.seats, deadline=battle.deadline, setup_document=battle.setup_document)
    record(events.MATCH_CHANGED, battle=battle)


def tell_sides(match: Match, sides: Iterable[str], kind: EventKind, **params: Any) -> None:
    """Notify the sides' players, but not the `player` who acted. A side without any hears it as a clan."""
    actor = params["player"].pk if "player" in params else None
    for side in sides:
        team = match.team(side)
        for seat in team:
            if seat.player_id != actor:
                record(kind, to_player=seat.player_id, battle=match.battle, **params)
        if not team:
            tell_clan(match, side, kind, **params)


def tell_clan(match: Match, side: str, kind: EventKind, **params: Any) -> None:
    if clan := match.clan_of(side):
        record(kind, to_clan=clan, battle=match.battle, **params)
