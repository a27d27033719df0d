"""A clan's attacks as an iCalendar feed. Calendar apps cannot sign in, so the address holds a secret."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta

import icalendar
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.events import SEASON_RESUMED, TIMETABLE_CHANGED
from campaign.selectors.attacks import COMING, Operation, clan_attacks, coming_operations, valid_calendar_keys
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
    calendar.add_component(_utc())  # RFC 5545, section 3.6, allows no calendar without a component.
    if season := current_season():
        calendar.subcomponents.extend(_attacks(request, season, key.clan_id))
        for entries in further_entries:
            calendar.subcomponents.extend(entries(request, season, key.player_id))
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")


def _utc() -> icalendar.Timezone:
    standard = icalendar.TimezoneStandard()
    standard.add("dtstart", datetime(1970, 1, 1))  # noqa: DTZ001 - a zone's rules are in local time
    standard.add("tzoffsetfrom", timedelta())
    standard.add("tzoffsetto", timedelta())
    zone = icalendar.Timezone({"TZID": "UTC"})
    zone.add_component(standard)
    return zone


def _attacks(request: HttpRequest, season: Season, clan_id: int) -> Iterator[icalendar.Event]:
    """An entry is named for the first share that it ever had, and its sequence counts whatever may have changed it."""
    if not (operations := coming_operations(season, clan_id)):
        return
    ever = defaultdict(list)
    shares = clan_attacks(season, clan_id).filter(at__gte=min(operation.shares[0].at for operation in operations))
    for pk, planet_id, at, status in shares.values_list("pk", "planet", "at", "status"):
        ever[planet_id, at].append((pk, status))
    moves = season.turn + season.events.filter(kind__in=(SEASON_RESUMED.key, TIMETABLE_CHANGED.key)).count()
    for operation in operations:
        own = {each for share in operation.shares for each in ever[share.planet_id, share.at]}
        event = _event(request, season, operation)
        event.add("uid", f"attack-{min(own)[0]}@{request.get_host()}")
        event.add("sequence", moves + sum(1 if status in COMING else 2 for _pk, status in own))
        yield event


def _event(request: HttpRequest, season: Season, operation: Operation) -> icalendar.Event:
    fleets = ", ".join(f"{share.player} ({share.ships})" for share in operation.shares)
    event = icalendar.Event()
    event.add("dtstamp", clock.now())
    event.add("dtstart", operation.at)
    event.add("duration", timedelta(minutes=season.rules.battle.deadline_minutes))
    event.add("summary", _("Attack on %(planet)s") % {"planet": operation.planet})
    event.add("description", _("Turn %(turn)s. Ships: %(fleets)s") % {"turn": operation.turn, "fleets": fleets})
    event.add("url", request.build_absolute_uri(reverse("attacks")))
    return event
