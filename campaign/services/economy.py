"""A turn's income, and the figures kept for charts."""

from collections import Counter

from campaign import ledger
from campaign.models import Asset, Reason, Standing
from campaign.selectors.income import mine_incomes
from campaign.selectors.influence import influence_by_clan, planets_by_clan
from campaign.selectors.wallets import wealth_by_clan
from core.models import Season


def pay_income(season: Season) -> None:
    by_player: Counter[int] = Counter()
    by_clan: Counter[int | None] = Counter()
    for mine in mine_incomes(season):
        by_player[mine.player_id] += mine.credits.value
        by_clan[mine.clan_id] += mine.credits.value
    ledger.pay_players(Asset.CREDITS, by_player, reason=Reason.INCOME)
    _record_standings(season, by_clan)


def _record_standings(season: Season, income: Counter[int | None]) -> None:
    planets, influence, wealth = planets_by_clan(season), influence_by_clan(season), wealth_by_clan(season)
    Standing.objects.bulk_create(
        Standing(
            season=season,
            turn=season.turn,
            clan_id=clan,
            planets=planets[clan],
            influence=influence[clan],
            credits=wealth[clan],
            income=income[clan],
        )
        for clan in sorted({*planets, *influence, *wealth})
    )
