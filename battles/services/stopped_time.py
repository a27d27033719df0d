"""Giving back the time of a pause or an outage."""

from datetime import datetime, timedelta

from battles.matches.models import Match
from battles.models import Battle, RoomEntry
from battles.services.progress import store_change
from campaign.selectors.attacks import turns_ahead
from campaign.services.attacks import replan_attacks
from core import clock
from core.actions.current_season import current_season, rules_of
from core.actions.gate import ALWAYS, action
from core.models import Heartbeat, Season
from core.processes.status import HEARTBEAT
from core.ruleset.campaign import SHORTEST_OUTAGE

# Beside the scheduler's heartbeat: the moment up to which all stopped time has been given back.
SETTLED = "time given back"


def delay_battle(battle: Battle, delay: timedelta) -> None:
    """Move a locked battle's deadline and clocks, and end its pause. A timer that now comes early sets itself again."""
    clocks = {who: (datetime.fromisoformat(end) + delay).isoformat() for who, end in battle.clocks.items()}
    store_change(battle, list(battle.seats.all()), paused_at=None, deadline=battle.deadline + delay, clocks=clocks)
    if battle.refereed:
        _strike_out_missed_time(battle.match, clock.now() - delay)


def _strike_out_missed_time(match: Match, since: datetime) -> None:
    """An agreed time is a date, and does not move. If nobody could check in for part of it, it counts for nothing."""
    window = match.check_in_window
    if window and match.check_in != Match.CheckIn.OVER and window[0] < clock.now() and since < window[1]:
        match.time = None
        match.save(update_fields=["time"])


def excuse_absences(season: Season, pause: timedelta) -> None:
    """A pause does not count towards the days after which an absent player leaves the room."""
    entries = list(RoomEntry.objects.filter(season=season).select_related("player"))
    for entry in entries:
        seen = max(filter(None, (entry.entered_at, entry.player.last_active_at, entry.player.last_seen_at)))
        entry.entered_at = min(seen + pause, clock.now())
    RoomEntry.objects.bulk_update(entries, ["entered_at"], batch_size=500)


def make_up_for_outage() -> bool:
    """Give back the time since the scheduler last ran, if that was long. Returns whether it was.

    Ask before holding a clock or deadline against anybody.
    """
    return _outage_began() is not None and _give_back_outage()


def mark_settled() -> None:
    """Note that no time before now is owed to anybody."""
    Heartbeat.objects.filter(name=SETTLED).delete()
    if Heartbeat.objects.filter(name=HEARTBEAT).exists():
        Heartbeat.objects.create(name=SETTLED, seen_at=clock.now())


def _outage_began() -> datetime | None:
    last = max(Heartbeat.objects.filter(name__in=(HEARTBEAT, SETTLED)).values_list("seen_at", flat=True), default=None)
    # No ruleset allows less than this, so the usual case reads no season.
    if last is None or clock.now() - last <= timedelta(seconds=SHORTEST_OUTAGE):
        return None
    return last if clock.now() - last > timedelta(seconds=rules_of(current_season()).autohost.outage_seconds) else None


@action(when=ALWAYS)
def _give_back_outage() -> bool:
    """Asks again under the gate, so that two schedulers give it back once."""
    if began := _outage_began():
        now, season = clock.now(), current_season()
        running = Battle.objects.filter(status=Battle.Status.RUNNING, paused_at=None)
        for battle in running.select_for_update(no_key=True).order_by("pk"):
            delay_battle(battle, now - max(began, battle.started_at))
        if season and season.status == Season.Status.RUNNING:
            _keep_overrun_plans(season, max(began, season.started_at or began), now)
        mark_settled()
    return True


def _keep_overrun_plans(season: Season, began: datetime, now: datetime) -> None:
    """Attacks and an end date that fell into the outage are still as far off. Later ones keep their times."""
    timetable = season.timetable
    if timetable.ends_at and began < timetable.ends_at <= now:
        season.timetable_document = timetable.ending_later(now - began).model_dump(mode="json")
        season.save(update_fields=["timetable_document"])
    if season.next_turn_at and season.next_turn_at <= now:
        following = timetable.following(season.next_turn_at, now)
        overrun = {at: ahead - 1 for at, ahead in turns_ahead(season).items() if ahead and at < following}
        replan_attacks(season, overrun, following)
