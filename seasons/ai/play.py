"""The AI clans' turn."""

from collections.abc import Callable

from django.db.models import QuerySet

from clans.models import Treaty
from core.actions.current_season import current_season
from core.chance import derive_seed
from core.models import Season
from core.ruleset import Ruleset
from seasons.ai.ai_clan import AiClan
from seasons.ai.battle_plans import plan_garrisons
from seasons.ai.board import Board
from seasons.ai.commanders import train_commanders
from seasons.ai.diplomacy import answer_offers, take_initiative
from seasons.ai.fleets import command_fleets
from seasons.ai.mercenaries import play_mercenaries
from seasons.ai.spending import spend_credits
from seasons.ai.temperaments import temperaments
from seasons.ai.trading import trade
from seasons.models import Strategist


def strategists(season: Season) -> QuerySet[Strategist]:
    """Those of the clans that the AI still leads: it gives up one that a person inherits."""
    leading = Strategist.objects.filter(season=season, clan__temperament__in=temperaments(), clan__dissolved_at=None)
    return leading.select_related("clan")


def play_ai_clans() -> None:
    """Let each AI clan that has not played this turn play it, in an order drawn from the season's seed."""
    if (season := _running_season()) is None:
        return
    waiting = list(strategists(season).filter(next_turn__lte=season.turn))
    board = Board(season)
    if waiting and season.rules.market.enabled:
        play_mercenaries(board)
    waiting.sort(key=lambda it: derive_seed(season.seed, "AI order", season.turn, it.clan.name_key))
    ai_clans = [AiClan(board, strategist.clan) for strategist in waiting]
    for strategist, ai_clan in zip(waiting, ai_clans, strict=True):
        if ai_clan.wallets:
            for move in _moves(season.rules):
                move(ai_clan)
        Strategist.objects.filter(pk=strategist.pk).update(next_turn=season.turn + 1)
    # Last, when the fleets of this turn are in orbit.
    for ai_clan in () if season.rules.fought_elsewhere else ai_clans:
        plan_garrisons(ai_clan)


def answer_all_offers() -> None:
    if (season := _running_season()) is None:
        return
    asked = season.treaties.filter(status=Treaty.Status.OFFERED).values("recipient")
    board = Board(season)
    for strategist in strategists(season).filter(clan__in=asked).order_by("pk"):
        answer_offers(AiClan(board, strategist.clan))


def _moves(rules: Ruleset) -> list[Callable[[AiClan], None]]:
    in_play = {
        train_commanders: True,
        take_initiative: rules.treaties.enabled,
        command_fleets: True,
        trade: rules.market.enabled,
        spend_credits: rules.uses_credits,
    }
    return [move for move, possible in in_play.items() if possible]


def _running_season() -> Season | None:
    season = current_season()
    return season if season and season.status == Season.Status.RUNNING else None
