"""Deciding whether the season is won."""

from typing import NamedTuple

from campaign import events
from campaign.models import Ascent, Victory
from campaign.selectors.victory import Race
from core.events import record
from core.models import Season


class Verdict(NamedTuple):
    clan_id: int | None
    condition: Victory.Condition


def judge_season(season: Season) -> Verdict | None:
    """After each turn and battle result. If several conditions are met at once, there is still one winner."""
    race = Race(season)
    claims: dict[int, Victory.Condition] = {}
    if race.wealth:
        claims |= dict.fromkeys(race.wealth.met_by, Victory.Condition.WEALTH)
    if (ascent := follow_ascent(race)) and season.turn - ascent.since_turn >= race.rules.ascension.turns:
        claims[ascent.clan_id] = Victory.Condition.ASCENSION
    if race.domination:
        claims |= dict.fromkeys(race.domination.met_by, Victory.Condition.DOMINATION)
    if claims and (winner := race.best_of(claims)):
        return Verdict(winner, claims[winner])
    return Verdict(race.best_of(), Victory.Condition.LAST_TURN) if race.time_is_up else None


def organisers_verdict(season: Season) -> Verdict:
    """For a season that is ended by hand."""
    return Verdict(Race(season).best_of(), Victory.Condition.ORGANISER)


def follow_ascent(race: Race) -> Ascent | None:
    """Start or break the countdown of the clan that holds every artefact world and technology."""
    season, ascent = race.season, race.ascent
    holders = race.ascending_clans
    if ascent and ascent.clan_id in holders:
        return ascent
    if ascent:
        record(events.ASCENT_BROKEN, clan=ascent.clan)
        ascent.delete()
    if not holders:
        return None
    ascent = Ascent.objects.create(season=season, clan_id=min(holders), since_turn=season.turn)
    record(events.ASCENT_BEGAN, clan=ascent.clan, turn=season.turn + race.rules.ascension.turns)
    return ascent
