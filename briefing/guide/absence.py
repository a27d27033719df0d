"""What happened between a player's last visit and this one."""

from dataclasses import dataclass
from datetime import datetime

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import Count, F, Q, QuerySet, Sum

from accounts.services.activity import last_visit_ended
from battles.events import TURN_ENDED
from battles.models import Battle, Seat
from campaign import events as campaign
from clans.models import Player
from core import clock
from core.events import visible_events
from core.models import Audience, Event, EventTag

SESSION_KEY = "absence"
_FOR_EVERYBODY = [
    kind.key for kind in (campaign.SEASON_STARTED, campaign.SEASON_WON, campaign.SEASON_ENDED, campaign.ASCENT_BEGAN)
]
_GAINS_AND_LOSSES = [
    kind.key
    for kind in (
        campaign.PLANET_CLAIMED,
        campaign.PLANET_TAKEN,
        campaign.PLANET_LOST,
        campaign.STRUCTURE_CAPTURED,
        campaign.STRUCTURE_DESTROYED,
        campaign.FLEET_DESTROYED,
        campaign.RESEARCH_FINISHED,
    )
]


@dataclass(frozen=True)
class Absence:
    since: datetime
    until: datetime
    # The events in between have ids above the first and up to the second.
    after_event: int
    last_event: int


@dataclass(frozen=True)
class Report:
    turns: int
    planets_won: int
    planets_lost: int
    battles: int
    victories: int
    influence: int
    events: QuerySet[Event]

    @property
    def gains_and_losses(self) -> QuerySet[Event]:
        return self.events.filter(kind__in=_GAINS_AND_LOSSES)

    @property
    def other_events(self) -> QuerySet[Event]:
        return self.events.exclude(kind__in=_GAINS_AND_LOSSES)


def since_last_visit(player: Player) -> Absence:
    """Up to now, so that an open briefing keeps growing."""
    return _from(last_visit_ended(player))


def _from(since: datetime) -> Absence:
    ids = Event.objects.order_by("-pk").values_list("pk", flat=True)
    return Absence(since, clock.now(), ids.filter(created_at__lte=since).first() or 0, ids.first() or 0)


def last_absence(session: SessionBase, player: Player) -> Absence | None:
    """None if nothing happened. The session remembers where it ended, as the visit's first page found it."""
    since = player.previous_visit_ended_at
    if since is None:
        return None
    if session.get(SESSION_KEY, {}).get("since") != since.isoformat():
        gone = _from(since)
        after, last = gone.after_event, gone.last_event
        eventful = visible_events(player).filter(pk__gt=after, pk__lte=last).exists()
        span = {"until": clock.now().isoformat(), "after": after, "last": last} if eventful else {}
        session[SESSION_KEY] = {"since": since.isoformat(), **span}
    noted = session[SESSION_KEY]
    if "until" not in noted:
        return None
    return Absence(since, datetime.fromisoformat(noted["until"]), noted["after"], noted["last"])


def unseen_absence(session: SessionBase, player: Player) -> Absence | None:
    absence = last_absence(session, player)
    return absence if absence and not session[SESSION_KEY].get("seen") else None


def mark_seen(session: SessionBase) -> None:
    if SESSION_KEY in session:
        session[SESSION_KEY] = {**session[SESSION_KEY], "seen": True}


def report(player: Player, absence: Absence) -> Report:
    span, clan_id = (absence.after_event + 1, absence.last_event), player.clan_id or 0
    ours = Q(kind="player", object_id=player.pk) | Q(kind="clan", object_id=clan_id)
    tagged = Q(pk__in=EventTag.objects.filter(ours, event__pk__range=span).values("event_id"))
    news = visible_events(player).filter(tagged | ~Q(audience=Audience.PUBLIC) | Q(kind__in=_FOR_EVERYBODY))
    gains = (campaign.PLANET_CLAIMED.key, campaign.PLANET_TAKEN.key)
    losses = (campaign.PLANET_LOST.key, campaign.PLANET_TAKEN.key)
    counts = Event.objects.filter(pk__range=span).aggregate(
        turns=Count("pk", filter=Q(kind=TURN_ENDED.key)),
        planets_won=Count("pk", filter=Q(kind__in=gains, params__clan__id=clan_id)),
        planets_lost=Count("pk", filter=Q(kind__in=losses, params__loser__id=clan_id)),
    )
    seats = Seat.objects.filter(
        player=player,
        battle__season__isnull=False,
        battle__status=Battle.Status.FINISHED,
        battle__ended_at__gt=absence.since,
        battle__ended_at__lte=absence.until,
    )
    counts |= seats.aggregate(
        battles=Count("pk"),
        victories=Count("pk", filter=Q(side=F("battle__winner"))),
        influence=Sum("influence", default=0),
    )
    return Report(**counts, events=news.filter(pk__range=span).order_by("-pk"))
