"""What players and clans can spend."""

from collections import Counter
from collections.abc import Collection

from django.db.models import F, Sum

from campaign import ledger
from campaign.models import Asset, Treasury, Wallet
from clans.models import Player
from core.fast_queries.rows import read_row
from core.models import Season


def wallet_of(season: Season, player: Player) -> Wallet:
    """The player's wallet, or for a newcomer an unsaved one that holds the starting grant."""
    wallet = read_row(Wallet, season_id=season.pk, player_id=player.pk)
    start = season.rules.start
    return wallet or Wallet(season=season, player_id=player.pk, credits=start.credits, ships=start.ships)


def wallets_of(season: Season, player_ids: Collection[int]) -> dict[int, tuple[int, int]]:
    """The free credits and ships of many players. A newcomer has the starting grant."""
    rows = Wallet.objects.filter(season=season, player__in=player_ids).values_list("player", "credits", "ships")
    grant = season.rules.start.credits, season.rules.start.ships
    return dict.fromkeys(player_ids, grant) | {player: (credits, ships) for player, credits, ships in rows}


def treasury_credits(season: Season, clan_id: int) -> int:
    treasury = Treasury.objects.filter(season=season, clan=clan_id).first()
    return treasury.credits if treasury else 0


def wealth_by_clan(season: Season) -> Counter[int]:
    """The credits of each clan's treasury and members, those in escrow included."""
    wealth = Counter(dict(Treasury.objects.filter(season=season).values_list("clan_id", "credits")))
    members = Wallet.objects.filter(season=season, player__clan__isnull=False).values_list("player__clan_id")
    wealth.update({clan: int(credits) for clan, credits in members.annotate(sum=Sum(F("credits") + F("escrow")))})
    return wealth


def require_credits(account: ledger.Account, price: int, held: int) -> None:
    if held < price:
        raise ledger.shortfall(Asset.CREDITS, account, price, held)
