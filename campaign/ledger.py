"""The only code that changes a balance of credits, influence or ships. Each change leaves a row."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import F, QuerySet
from django.utils.translation import gettext_lazy as _

from campaign.models import AccountKind, Asset, Fleet, Influence, LedgerEntry, Reason, Treasury, Wallet
from clans.models import Treaty
from clans.selectors.memberships import clan_ids_by_player
from core import clock
from core.actions import gate
from core.actions.refusals import Refusal
from core.fast_queries.cached_sql import cached_sql
from core.fast_queries.rows import add_to_row, insert_rows, insert_values
from core.models import Season


@dataclass(frozen=True, slots=True)
class Account:
    kind: str
    id: int = 0


LOCALS = Account(AccountKind.LOCALS)
GALAXY = Account(AccountKind.GALAXY)


def purse(player_id: int) -> Account:
    """A player's free credits, hangar, or influence at a planet."""
    return Account(AccountKind.PLAYER, player_id)


def escrow(player_id: int) -> Account:
    """A player's credits that cover buy orders, or ships set aside for attacks."""
    return Account(AccountKind.ESCROW, player_id)


def orbit(player_id: int) -> Account:
    return Account(AccountKind.ORBIT, player_id)


def treasury(clan_id: int) -> Account:
    return Account(AccountKind.TREASURY, clan_id)


def deposits(treaty_id: int) -> Account:
    return Account(AccountKind.TREATY, treaty_id)


def battle(battle_id: int) -> Account:
    return Account(AccountKind.BATTLE, battle_id)


@dataclass(frozen=True, slots=True)
class Balance:
    """Where one kind of account keeps its balance."""

    model: Any
    column: str
    holder: str = "player_id"
    by_planet: bool = False

    def key(self, season: Season, holder_id: int, planet_id: int | None) -> dict[str, int | None]:
        place = {"planet_id": planet_id} if self.by_planet else {"season_id": season.pk}
        return {self.holder: holder_id, **place}

    def row(self, season: Season, holder_id: int, planet_id: int | None) -> QuerySet[Any]:
        return self.model.objects.filter(**self.key(season, holder_id, planet_id))

    def add(self, season: Season, holder_id: int, planet_id: int | None, amount: int) -> bool:
        """False if there is no such account, or it would go below zero."""
        return add_to_row(self.model, self.key(season, holder_id, planet_id), self.column, amount)


BALANCES: dict[tuple[str, str], Balance] = {
    (Asset.CREDITS, AccountKind.PLAYER): Balance(Wallet, "credits"),
    (Asset.CREDITS, AccountKind.ESCROW): Balance(Wallet, "escrow"),
    (Asset.CREDITS, AccountKind.TREASURY): Balance(Treasury, "credits", holder="clan_id"),
    (Asset.CREDITS, AccountKind.TREATY): Balance(Treaty, "deposits_held", holder="id"),
    (Asset.SHIPS, AccountKind.PLAYER): Balance(Wallet, "ships"),
    (Asset.SHIPS, AccountKind.ESCROW): Balance(Wallet, "ships_set_aside"),
    (Asset.SHIPS, AccountKind.ORBIT): Balance(Fleet, "ships", by_planet=True),
    (Asset.INFLUENCE, AccountKind.PLAYER): Balance(Influence, "points", by_planet=True),
}
_UNLIMITED = (AccountKind.LOCALS, AccountKind.BATTLE, AccountKind.GALAXY)
_ENTRY = (
    *("season_id", "turn", "asset", "source_kind", "source_id", "target_kind", "target_id"),
    *("amount", "reason", "planet_id", "research_id", "created_at"),
)
_SHORTFALLS = {
    Asset.CREDITS: _("That costs %(needed)s credits; you have %(held)s."),
    Asset.SHIPS: _("Ships needed: %(needed)s; you have %(held)s."),
    Asset.INFLUENCE: _("That takes %(needed)s influence; you have %(held)s there."),
}


def transfer(
    asset: Asset,
    amount: int,
    *,
    source: Account,
    target: Account,
    reason: Reason,
    planet_id: int | None = None,
    research_id: int | None = None,
) -> None:
    """Move `amount`, or refuse if the source has too little. Zero moves nothing."""
    if amount < 0:
        raise ValueError("A transfer moves no negative amount.")
    if amount == 0:
        return
    season = _season()
    if source.kind not in _UNLIMITED:
        _debit(season, asset, source, amount, planet_id)
    if target.kind not in _UNLIMITED:
        _credit(season, BALANCES[asset, target.kind], target.id, amount, planet_id)
    _enter(season, asset, amount, source, target, reason, planet_id, research_id)


class Move(NamedTuple):
    amount: int
    source: Account
    target: Account
    planet_id: int


def transfer_many(asset: Asset, moves: Iterable[Move], *, reason: Reason) -> None:
    """Many transfers at once, in a number of queries that does not grow with their planets."""
    season = _season()
    changes: Counter[tuple[Account, int | None]] = Counter()
    for amount, source, target, planet_id in moves:
        if amount < 0:
            raise ValueError("A transfer moves no negative amount.")
        if amount:
            _enter(season, asset, amount, source, target, reason, planet_id)
            for account, change in ((source, -amount), (target, amount)):
                if account.kind not in _UNLIMITED:
                    changes[account, planet_id if BALANCES[asset, account.kind].by_planet else None] += change
    on_planets = {}
    for (account, place), change in changes.items():
        if place is not None:
            on_planets[account, place] = change
        elif change < 0:
            _debit(season, asset, account, -change, None)
        else:
            _credit(season, BALANCES[asset, account.kind], account.id, change, None)
    if on_planets:
        _change_holdings(season, asset, on_planets)


def pay_players(asset: Asset, amounts: Mapping[int, int], *, reason: Reason) -> None:
    """Give many players new credits or ships, with one update for each distinct amount."""
    season = _season()
    column = BALANCES[asset, AccountKind.PLAYER].column
    by_amount = defaultdict(list)
    for player_id, amount in sorted(amounts.items()):
        if amount > 0:
            by_amount[amount].append(player_id)
    if by_amount:
        open_wallets([player_id for player_ids in by_amount.values() for player_id in player_ids])
    for amount, player_ids in by_amount.items():
        Wallet.objects.filter(season=season, player_id__in=player_ids).update(**{column: F(column) + amount})
        for player_id in player_ids:
            _enter(season, asset, amount, GALAXY, purse(player_id), reason, None)


def open_wallets(player_ids: list[int]) -> bool:
    """Give the starting grant to those who have not had it. A wallet opens when it is first needed."""
    season = _season()
    start = season.rules.start
    newcomers = sorted(set(player_ids).difference(player for (player,) in _with_wallets(season.pk, player_ids)))
    insert_rows([Wallet(season=season, player_id=pk, credits=start.credits, ships=start.ships) for pk in newcomers])
    for player_id in newcomers:
        for asset, amount in ((Asset.CREDITS, start.credits), (Asset.SHIPS, start.ships)):
            if amount:
                _enter(season, asset, amount, GALAXY, purse(player_id), Reason.START, None)
    return bool(newcomers)


def shortfall(asset: Asset, account: Account, needed: int, held: int) -> Refusal:
    message = _SHORTFALLS[asset]
    if account.kind == AccountKind.TREASURY:
        message = _("That costs %(needed)s credits; the treasury has %(held)s.")
    return Refusal(f"not_enough_{asset}", message, needed=needed, held=held)


def _season() -> Season:
    season = gate.require_action().season
    if season is None:
        raise RuntimeError("The ledger needs a season.")
    return season


def _debit(season: Season, asset: Asset, account: Account, amount: int, planet_id: int | None) -> None:
    balance = BALANCES[asset, account.kind]
    while not balance.add(season, account.id, planet_id, -amount):
        if not (balance.model is Wallet and open_wallets([account.id])):
            held = balance.row(season, account.id, planet_id).values_list(balance.column, flat=True).first()
            raise shortfall(asset, account, amount, held or 0)


def _credit(season: Season, balance: Balance, holder_id: int, amount: int, planet_id: int | None) -> None:
    if balance.add(season, holder_id, planet_id, amount):
        return
    if balance.model is Wallet:
        open_wallets([holder_id])
        balance.add(season, holder_id, planet_id, amount)
        return
    fields = {**balance.key(season, holder_id, planet_id), "season_id": season.pk, balance.column: amount}
    if balance.by_planet:
        fields["clan_id"] = clan_ids_by_player([holder_id])[holder_id]
    insert_rows([balance.model(**fields)])


def _change_holdings(season: Season, asset: Asset, changes: Mapping[tuple[Account, int], int]) -> None:
    (balance,) = {BALANCES[asset, account.kind] for account, _planet in changes}
    players = {account.id for account, _planet in changes}
    clans = clan_ids_by_player(players)
    found = balance.model.objects.filter(season=season, player__in=players)
    held = {row[:2]: row[2] for row in found.values_list("player_id", "planet_id", balance.column)}
    rows = []
    for (account, planet_id), change in changes.items():
        before = held.get((account.id, planet_id), 0)
        if before + change < 0:
            raise shortfall(asset, account, -change, before)
        fields = {**balance.key(season, account.id, planet_id), balance.column: before + change}
        rows.append(balance.model(season_id=season.pk, clan_id=clans[account.id], **fields))
    insert_rows(rows, unique=["planet", "player"], renew=[balance.column])


def _enter(
    season: Season,
    asset: Asset,
    amount: int,
    source: Account,
    target: Account,
    reason: Reason,
    planet_id: int | None,
    research_id: int | None = None,
) -> None:
    accounts = (source.kind, source.id, target.kind, target.id)
    entry = (season.pk, season.turn, asset, *accounts, amount, reason, planet_id, research_id)
    gate.require_action().defer(_write, entry)


def _write(entries: list[tuple[Any, ...]]) -> None:
    now = connection.ops.adapt_datetimefield_value(clock.now())
    insert_values(LedgerEntry, _ENTRY, [(*entry, now) for entry in entries])


@cached_sql
def _with_wallets(season_id: int, player_ids: list[int]) -> QuerySet[Any, Any]:
    return Wallet.objects.filter(season=season_id, player__in=player_ids).values_list("player_id")
