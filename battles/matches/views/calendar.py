"""Agreed times, as entries of a player's calendar feed."""

from collections.abc import Iterator
from datetime import timedelta

import icalendar
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from battles.matches.selectors.announcements import announcement_line
from battles.matches.selectors.listing import listed_matches
from battles.models import Battle
from core import clock
from core.models import Season


def agreed_times(request: HttpRequest, season: Season, player_id: int) -> Iterator[icalendar.Event]:
    if not season.rules.fought_elsewhere:
        return
    mine = listed_matches().filter(battle__season=season, battle__seats__player=player_id).exclude(time=None)
    for match in mine.exclude(battle__status=Battle.Status.CALLED_OFF).order_by("time"):
        event = icalendar.Event()
        event.add("uid", f"match-{match.pk}@{request.get_host()}")
        event.add("dtstamp", clock.now())
        event.add("sequence", match.battle.revision)
        event.add("dtstart", match.time)
        event.add("duration", timedelta(minutes=season.rules.battle.deadline_minutes))
        event.add("summary", _("Match at %(planet)s") % {"planet": match.battle.name})
        event.add("description", announcement_line(match, str, lambda moment: f"{moment:%Y-%m-%d %H:%M %Z}"))
        event.add("url", request.build_absolute_uri(reverse("battle", args=[match.pk])))
        yield event
