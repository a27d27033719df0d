"""Matches to fill, play, report or confirm."""

from collections.abc import Iterator
from datetime import datetime

from django.urls import reverse
from django.utils.translation import gettext as _

from battles.matches.models import Match, Stage
from battles.matches.selectors.listing import open_matches
from battles.matches.selectors.next_step import next_step
from briefing.todo.items import Todo, TodoKind
from clans.models import Player
from core import clock
from core.models import Season


def matches_waiting(season: Season, player: Player) -> Iterator[Todo]:
    """Those whose next step is the player's, and those that they have yet to play."""
    for match in open_matches(season):
        step, battle = next_step(match, player), match.battle
        if step.mine or (match.stage == Stage.TO_PLAY and match.side_of(player)):
            kind, due = _kind_and_deadline(match, player)
            text = _("The match for %(planet)s: %(step)s") % {"planet": battle.name, "step": step.text}
            address = reverse("battle", args=[battle.pk])
            yield Todo(kind, text, _("Open the match"), address, due, battle.planet_id, battle=battle.pk)


def _kind_and_deadline(match: Match, player: Player) -> tuple[TodoKind, datetime | None]:
    if match.stage == Stage.REPORTED:
        return TodoKind.CONFIRM_MATCH, match.deadline
    if not match.side_of(player):
        return TodoKind.FILL_MATCH, match.deadline
    if match.time and match.time > clock.now():
        return TodoKind.PLAY_MATCH, match.time
    return TodoKind.REPORT_MATCH if match.time else TodoKind.PLAY_MATCH, match.deadline
