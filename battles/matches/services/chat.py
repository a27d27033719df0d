"""Telling a match's players of its chat, since they are seldom online at the same time."""

from datetime import timedelta

from battles.matches import events
from battles.matches.services.progress import tell_sides
from battles.models import ChatMessage, Side
from core.events import record

QUIET = timedelta(hours=1)


def announce_message(message: ChatMessage) -> None:
    """Refresh open pages. A player's first line in an hour also notifies the others."""
    battle = message.battle
    record(events.MATCH_CHANGED, battle=battle)
    recent = battle.chat.filter(player=message.player, created_at__gt=message.created_at - QUIET, pk__lt=message.pk)
    if battle.running and message.side and not recent.exists():
        manned = [side for side in Side.values if battle.match.team(side)]
        tell_sides(battle.match, manned, events.SAID, player=message.player)
