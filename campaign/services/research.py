"""A clan's treasury and its research queue."""

from datetime import datetime, timedelta

from django.db.models import F
from django.utils.translation import gettext as _

from campaign import events, ledger
from campaign.models import Asset, Reason, Research
from campaign.selectors.research import Refund, ResearchChecks
from clans.models import Player
from clans.probation import check_deposit
from clans.rights import require_clan, require_officer
from core import clock
from core.actions.current_season import current_season, require_season
from core.actions.gate import ALWAYS, action
from core.actions.jobs import job
from core.actions.refusals import Missing, Refusal
from core.events import record
from core.models import Season
from core.ruleset import Ruleset
from core.text.numbers import require_amount

Status = Research.Status


@action
def pay_into_treasury(*, player: Player, credits: int) -> None:
    require_amount(credits)
    clan_id = require_clan(player)
    check_deposit(require_season().rules, player)
    source, target = ledger.purse(player.pk), ledger.treasury(clan_id)
    ledger.transfer(Asset.CREDITS, credits, source=source, target=target, reason=Reason.DEPOSIT)
    record(events.TREASURY_PAID, to_clan=clan_id, player=player, credits=credits)


@action
def queue_research(*, player: Player, project: str) -> Research:
    season, clan_id = require_season(), require_officer(player)
    _advance(season, clan_id)
    rules = ResearchChecks(season, player).check_queue(project)
    research = Research.objects.create(season=season, clan_id=clan_id, project=project, officer=player)
    for asset, amount, payer in _costs(clan_id, player.pk, rules.credits, rules.ships):
        ledger.transfer(
            asset, amount, source=payer, target=ledger.GALAXY, reason=Reason.RESEARCH, research_id=research.pk
        )
    record(events.RESEARCH_QUEUED, to_clan=clan_id, player=player, project=rules.name)
    _advance(season, clan_id)
    research.refresh_from_db(fields=["status", "ends_at"])
    return research


@action
def cancel_research(*, player: Player, research: Research) -> list[Refund]:
    season = research.season
    if research.clan_id != player.clan_id:
        raise Missing("not_found", _("Your clan has no such research."))
    clan_id = require_officer(player)
    _advance(season, clan_id)
    research.refresh_from_db(fields=["status"])
    if research.status not in Research.PENDING:
        raise Refusal("research_over", _("This project is no longer queued or running."))
    refunds = ResearchChecks(season, player).refunds(research)
    for refund in refunds:
        run = refund.research
        _cancel(run, refund.credits, refund.ships)
        name = season.rules.research.projects[run.project].name
        record(events.RESEARCH_CANCELLED, to_clan=clan_id, player=player, project=name)
    _advance(season, clan_id)
    return refunds


def cancel_withdrawn_research(season: Season, paid_under: Ruleset) -> int:
    """Inside an action, under new rules: cancel and fully refund the projects out of play. Returns how many."""
    pending = Research.objects.filter(season=season, status__in=Research.PENDING)
    runs = list(pending.exclude(project__in=season.rules.research_in_play.projects).order_by("pk"))
    for run in runs:
        project = paid_under.research.projects[run.project]
        _cancel(run, project.credits, project.ships)
    if season.status == Season.Status.RUNNING:
        for clan_id in sorted({run.clan_id for run in runs}):
            _advance(season, clan_id)
    return len(runs)


@job("research")
def research_timer(clan_id: int) -> None:
    _finish_due_research(clan_id=clan_id)


def delay_research(season: Season, pause: timedelta) -> None:
    """Give back the time that a pause took, and set the timers again."""
    runs = Research.objects.filter(season=season)
    runs.filter(status=Status.RUNNING).update(ends_at=F("ends_at") + pause)
    runs.filter(status=Status.FINISHED).update(lapses_at=F("lapses_at") + pause)
    for clan_id in sorted(set(runs.values_list("clan_id", flat=True))):
        _advance(season, clan_id)


@action(when=ALWAYS)
def _finish_due_research(*, clan_id: int) -> None:
    season = current_season()
    if season and season.status == Season.Status.RUNNING:
        _advance(season, clan_id)


def _cancel(run: Research, credits: int, ships: int) -> None:
    for asset, amount, payer in _costs(run.clan_id, run.officer_id, credits, ships):
        ledger.transfer(asset, amount, source=ledger.GALAXY, target=payer, reason=Reason.REFUND, research_id=run.pk)
    Research.objects.filter(pk=run.pk).update(status=Status.CANCELLED)


def _costs(clan_id: int, officer_id: int, credits: int, ships: int) -> list[tuple[Asset, int, ledger.Account]]:
    return [(Asset.CREDITS, credits, ledger.treasury(clan_id)), (Asset.SHIPS, ships, ledger.purse(officer_id))]


def _advance(season: Season, clan_id: int) -> None:
    """Bring the queue up to now. Each project starts when the one before it ended, however late we look."""
    now = free_since = clock.now()
    runs = Research.objects.filter(season=season, clan_id=clan_id, status__in=Research.STANDING)
    alarms: list[datetime] = []
    busy = False
    for run in runs.order_by("pk"):
        before = run.status
        project = season.rules.research.projects[run.project]
        if run.status == Status.QUEUED and not busy:
            run.status, run.ends_at = Status.RUNNING, free_since + _duration(season, project.minutes)
        if run.status == Status.RUNNING and run.ends_at and run.ends_at <= now:
            run.status, free_since = Status.FINISHED, run.ends_at
            run.lapses_at = run.ends_at + _duration(season, project.lasts_minutes) if project.lasts_minutes else None
            record(events.RESEARCH_FINISHED, to_clan=clan_id, clan=run.clan, project=project.name)
        if run.lapses_at and run.lapses_at <= now:
            run.status = Status.LAPSED
            record(events.RESEARCH_LAPSED, to_clan=clan_id, project=project.name)
        if run.status != before:
            run.save(update_fields=["status", "ends_at", "lapses_at"])
        busy = busy or run.status == Status.RUNNING
        alarms += [moment for moment in (run.ends_at, run.lapses_at) if moment and moment > now]
    if alarms:
        research_timer.schedule(clan_id, min(alarms))


def _duration(season: Season, minutes: int) -> timedelta:
    return timedelta(seconds=season.rules.research.seconds(minutes))
