"""A clan's attacks as an iCalendar feed. Calendar apps cannot sign in, so the address holds a secret."""

import re
from collections.abc import Callable, Iterable
from datetime import timedelta

import icalendar
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.selectors.attacks import Operation, coming_operations, valid_calendar_keys
from core import clock
from core.actions.current_season import current_season
from core.models import Season

ASK_AGAIN_AFTER = timedelta(minutes=15)

# Each gives more entries for one player. Matches register their agreed times here.
further_entries: list[Callable[[HttpRequest, Season, int], Iterable[icalendar.Event]]] = []


@require_safe
@never_cache
def calendar_feed(request: HttpRequest) -> HttpResponse:
    secret = request.GET.get("key", "")
    key = None
    if re.fullmatch(r"[\w-]{1,64}", secret):
        key = valid_calendar_keys().filter(secret=secret).select_related("clan").first()
    if key is None:
        raise Http404
    name = _("PlanetWars: attacks of %(clan)s") % {"clan": key.clan}
    calendar = icalendar.Calendar({"PRODID": "-//PlanetWars//Attacks//EN", "VERSION": "2.0"})
    calendar.add("x-wr-calname", icalendar.vText(name))
    calendar.add("refresh-interval", icalendar.vDuration(ASK_AGAIN_AFTER), parameters={"VALUE": "DURATION"})
    if season := current_season():
        for operation in coming_operations(season, key.clan_id):
            calendar.add_component(_event(request, season, operation))
        for entries in further_entries:
            calendar.subcomponents.extend(entries(request, season, key.player_id))
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")


def _event(request: HttpRequest, season: Season, operation: Operation) -> icalendar.Event:
    fleets = ", ".join(f"{share.player} ({share.ships})" for share in operation.shares)
    event = icalendar.Event()
    event.add("uid", f"attack-{operation.shares[0].pk}@{request.get_host()}")
    event.add("dtstamp", clock.now())
    event.add("dtstart", operation.at)
    event.add("duration", timedelta(minutes=season.rules.battle.deadline_minutes))
    event.add("summary", _("Attack on %(planet)s") % {"planet": operation.planet})
    event.add("description", _("Turn %(turn)s. Ships: %(fleets)s") % {"turn": operation.turn, "fleets": fleets})
    event.add("url", request.build_absolute_uri(reverse("attacks")))
    return event
