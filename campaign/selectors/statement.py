"""The ledger as one account sees it."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaign.ledger import Account
from campaign.models import PLAYERS_ACCOUNTS, AccountKind, Asset, LedgerEntry, Planet, Research
from clans.models import Clan, Player
from core.models import Season
from core.ruleset.values import Text

_BATCH = 2000


@dataclass(frozen=True)
class Line:
    entry: LedgerEntry
    amount: int
    other: Account
    planet: Planet | None
    player: Player | None
    clan: Clan | None
    project: str | None = None
    project_name: Text | None = None

    @property
    def other_name(self) -> str:
        return str(self.player or self.clan or AccountKind(self.other.kind).label)


@dataclass(frozen=True)
class Statement:
    """Newest first. `older` is the `before` that continues it."""

    lines: list[Line]
    older: int | None


def statement(season: Season, account: Account, *, size: int, before: int | None = None, asset: str = "") -> Statement:
    """Each side is read along its own index and stops after a page, so the ledger's length does not matter."""
    entries = LedgerEntry.objects.filter(season=season).order_by("-pk")
    if before is not None:
        entries = entries.filter(pk__lt=before)
    if asset:
        entries = entries.filter(asset=asset)
    elif not season.rules.uses_credits:
        entries = entries.exclude(asset=Asset.CREDITS)
    paid = entries.filter(source_kind=account.kind, source_id=account.id)[: size + 1]
    received = entries.filter(target_kind=account.kind, target_id=account.id)[: size + 1]
    moves = [(entry, -entry.amount, Account(entry.target_kind, entry.target_id)) for entry in paid]
    moves += [(entry, entry.amount, Account(entry.source_kind, entry.source_id)) for entry in received]
    moves.sort(key=lambda move: -move[0].pk)
    older = moves[size - 1][0].pk if len(moves) > size else None
    return Statement(_named(season, moves[:size], account), older)


def whole_statement(season: Season, account: Account, *, asset: str = "") -> Iterator[Line]:
    page = statement(season, account, size=_BATCH, asset=asset)
    yield from page.lines
    while page.older is not None:
        page = statement(season, account, size=_BATCH, before=page.older, asset=asset)
        yield from page.lines


def _named(season: Season, moves: list[tuple[LedgerEntry, int, Account]], account: Account) -> list[Line]:
    def player_id(other: Account) -> int:
        own = account.kind == AccountKind.PLAYER and other.id == account.id
        return other.id if other.kind in PLAYERS_ACCOUNTS and not own else 0

    def clan_id(other: Account) -> int:
        return other.id if other.kind == AccountKind.TREASURY else 0

    planets = Planet.objects.only("name").in_bulk({entry.planet_id or 0 for entry, _, _ in moves})
    players = Player.objects.only("username").in_bulk({player_id(other) for _, _, other in moves})
    clans = Clan.objects.in_bulk({clan_id(other) for _, _, other in moves})
    runs = Research.objects.filter(pk__in={entry.research_id for entry, _, _ in moves} - {None})
    projects: dict[int | None, str] = dict(runs.values_list("pk", "project"))
    names = {run: rules.name for run, key in projects.items() if (rules := season.rules.research.projects.get(key))}
    return [
        Line(
            entry,
            amount,
            other,
            planets.get(entry.planet_id),
            players.get(player_id(other)),
            clans.get(clan_id(other)),
            projects.get(entry.research_id),
            names.get(entry.research_id),
        )
        for entry, amount, other in moves
    ]
