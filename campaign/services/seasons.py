"""The campaign's share of a season's life. `battles.services.seasons` adds turns, battles and orders to it."""

from datetime import timedelta

from django.utils.translation import gettext as _

from campaign import events, ledger
from campaign.galaxy import Galaxy
from campaign.models import ScheduledAttack, Victory
from campaign.services.attacks import drop_attacks, launch_attacks
from campaign.services.galaxies import store_galaxy
from campaign.services.research import delay_research
from campaign.services.victory import Verdict
from clans.models import Player
from core import clock
from core.events import record
from core.gate import ALWAYS, action, require_passage
from core.models import Season, StoredRuleset, World
from core.refusals import Refusal
from core.ruleset import Ruleset
from core.timetable import Timetable

Status = Season.Status


@action(when=ALWAYS)
def create_season(
    *, galaxy: Galaxy, rules: Ruleset, timetable: Timetable, seed: int, name: str = "", preset: str = ""
) -> Season:
    """Make a new current season, once the last one has ended."""
    passage = require_passage()
    if passage.season and passage.season.status != Status.ENDED:
        raise Refusal("season_exists", _("End %(season)s before creating another."), season=passage.season)
    season = Season.objects.create(
        name=name or _("Season %(number)s") % {"number": Season.objects.count() + 1},
        preset=preset,
        seed=seed,
        ruleset=StoredRuleset.keep(rules),
        timetable_document=timetable.model_dump(mode="json"),
    )
    World.objects.update(season=season)
    passage.season = season
    store_galaxy(season, galaxy)
    record(events.SEASON_CREATED, name=season.name)
    return season


def mark_started(season: Season) -> None:
    season.status, season.started_at = Status.RUNNING, clock.now()
    season.next_turn_at = season.timetable.next_after(season.started_at)
    season.save()
    ledger.open_wallets(list(Player.objects.filter(is_active=True, clan__isnull=False).values_list("pk", flat=True)))
    record(events.SEASON_STARTED, name=season.name)


def mark_paused(season: Season) -> None:
    season.status, season.paused_at = Status.PAUSED, clock.now()
    season.save()
    record(events.SEASON_PAUSED)


def mark_resumed(season: Season) -> timedelta:
    """Returns the length of the pause. An interval goes on where it stopped; listed times stay as listed."""
    now, timetable = clock.now(), season.timetable
    pause = now - season.now
    season.next_turn_at = timetable.after_pause(season.next_turn_at or now, pause, now)
    season.status, season.paused_at = Status.RUNNING, None
    season.save()
    delay_research(season, pause)
    record(events.SEASON_RESUMED)
    launch_attacks(season)
    return pause


def set_timetable(season: Season, timetable: Timetable) -> None:
    """Scheduled attacks keep their times, and so move to the next turn there is."""
    season.timetable_document = timetable.model_dump(mode="json")
    if season.under_way:
        season.next_turn_at = timetable.next_after(season.now)
    season.save()
    record(events.TIMETABLE_CHANGED)
    if season.status == Status.RUNNING:
        launch_attacks(season)


def mark_ended(season: Season, verdict: Verdict) -> Victory:
    drop_attacks(ScheduledAttack.objects.filter(season=season))
    season.status, season.ended_at = Status.ENDED, clock.now()
    season.next_turn_at = season.paused_at = None
    season.save()
    victory = Victory.objects.create(
        season=season, clan_id=verdict.clan_id, condition=verdict.condition, turn=season.turn
    )
    record(events.SEASON_WON if victory.clan else events.SEASON_ENDED, clan=victory.clan, name=season.name)
    return victory
