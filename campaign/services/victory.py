"""Deciding whether the season is won."""

from typing import NamedTuple

from campaign import events
from campaign.models import Ascent, ScheduledAttack, Victory
from campaign.selectors.victory import VictoryProgress
from campaign.services.attacks import drop_attacks
from clans.services.rosters import keep_rosters
from core import clock
from core.events import record
from core.models import Season


class Verdict(NamedTuple):
    clan_id: int | None
    condition: Victory.Condition


def judge_season(season: Season) -> Verdict | None:
    """After each turn and battle result. If several conditions are met at once, there is still one winner."""
    victory_progress = VictoryProgress(season)
    claims: dict[int, Victory.Condition] = {}
    if victory_progress.wealth:
        claims |= dict.fromkeys(victory_progress.wealth.met_by, Victory.Condition.WEALTH)
    if (
        ascent := follow_ascent(victory_progress)
    ) and season.turn - ascent.since_turn >= victory_progress.rules.ascension.turns:
        claims[ascent.clan_id] = Victory.Condition.ASCENSION
    if victory_progress.domination:
        claims |= dict.fromkeys(victory_progress.domination.met_by, Victory.Condition.DOMINATION)
    if claims and season.turn >= victory_progress.rules.from_turn and (winner := victory_progress.best_of(claims)):
        return Verdict(winner, claims[winner])
    return Verdict(victory_progress.best_of(), Victory.Condition.LAST_TURN) if victory_progress.time_is_up else None


def organisers_verdict(season: Season) -> Verdict:
    """For a season that is ended by hand."""
    return Verdict(VictoryProgress(season).best_of(), Victory.Condition.ORGANISER)


def follow_ascent(victory_progress: VictoryProgress) -> Ascent | None:
    """Start or break the countdown of the clan that holds every artefact world and technology."""
    season, ascent = victory_progress.season, victory_progress.ascent
    holders = victory_progress.ascending_clans
    if ascent and ascent.clan_id in holders:
        return ascent
    if ascent:
        record(events.ASCENT_BROKEN, clan=ascent.clan)
        ascent.delete()
    if not holders:
        return None
    ascent = Ascent.objects.create(season=season, clan_id=min(holders), since_turn=season.turn)
    record(events.ASCENT_BEGAN, clan=ascent.clan, turn=victory_progress.ascension_turn(season.turn))
    return ascent


def mark_ended(season: Season, verdict: Verdict) -> Victory:
    drop_attacks(ScheduledAttack.objects.filter(season=season))
    keep_rosters(season)
    season.status, season.ended_at = Season.Status.ENDED, clock.now()
    season.next_turn_at = season.paused_at = None
    season.save()
    victory = Victory.objects.create(
        season=season, clan_id=verdict.clan_id, condition=verdict.condition, turn=season.turn
    )
    record(events.SEASON_WON if victory.clan else events.SEASON_ENDED, clan=victory.clan, name=season.name)
    return victory
