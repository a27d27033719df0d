"""What came of a simulated season."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count

from django.db.models import Q

from battles.models import Battle
from campaign import events as campaign_events
from campaign.models import AccountKind, Standing, Victory
from campaign.selectors.influence import influence_by_clan, planets_by_clan
from campaign.selectors.wallets import wealth_by_clan
from clans import events as clan_events
from clans.models import Clan, Player
from core.models import Event, Season
from core.ruleset.structures import Kind
from seasons.audit import audit_site
from seasons.simulation.customer import Customer
from seasons.simulation.matches import matches_a_player_a_week
from seasons.simulation.seats import garrison_battles, garrisons_beside_optional_seats

EARLY_TURN = 30

_MOVES = {
    "buildings": campaign_events.STRUCTURE_BUILT,
    "upgrades": campaign_events.STRUCTURE_UPGRADED,
    "repairs": campaign_events.STRUCTURE_REPAIRED,
    "projects": campaign_events.RESEARCH_FINISHED,
    "charters": campaign_events.SHIP_CHARTERED,
    "scheduled_attacks": campaign_events.ATTACK_SCHEDULED,
    "engagements": campaign_events.FLEET_DESTROYED,
    "bombings": campaign_events.PLANET_BOMBED,
    "treaties": clan_events.TREATY_SIGNED,
    "wars": clan_events.WAR_BEGAN,
}


@dataclass(frozen=True)
class Report:
    """Clans go by name. A takeover is a planet passing to a clan, from another or from nobody."""

    seed: int
    turns: int
    hours: float
    battles: int
    trades: int
    winner: str | None
    condition: str | None
    leader_at_turn_30: str | None
    planets: int
    planets_by_clan: dict[str, int]
    takeovers_by_cause: dict[str, int]
    moves: dict[str, int]
    mine_payback_turns: int | None
    audit_ok: bool
    audit_problems: list[str]
    digest: str
    insurgencies: int = 0
    garrison_battles: int = 0
    garrisons_beside_optional_seats: int = 0
    idle_clan: str | None = None
    # Behind every other clan, by planets and then by influence.
    idle_clan_last: bool | None = None
    # Only in a season of matches.
    matches_a_player_a_week: float | None = None
    forfeits: int = 0
    # After a fifth of the turns that the season lasted.
    leader_at_a_fifth: str | None = None
    temperaments: dict[str, str] = field(default_factory=dict)
    points_traded: int = 0
    points_between_players: int = 0
    fair_offers: int = 0
    fair_offers_filled: int = 0
    # The most that any clan and its members have left.
    unspent_credits: int = 0


def write_report(
    season: Season, early_leader: int | None, idle_clan: int | None = None, customer: Customer | None = None
) -> Report:
    names: dict[int | None, str] = dict(Clan.objects.order_by("name_key").values_list("pk", "name"))
    victory = Victory.objects.filter(season=season).first()
    held, problems = planets_by_clan(season), audit_site()
    takeovers = Counter(season.control_changes.exclude(clan=None).values_list("cause", flat=True))
    mine = season.rules.structure_types[Kind.MINE].level(1)
    finished = Battle.objects.filter(season=season, status=Battle.Status.FINISHED)
    trades = season.trades.exclude(Q(buyer=customer.player) | Q(seller=customer.player)) if customer else season.trades
    standings = Standing.objects.filter(season=season, turn=max(1, season.turn // 5))
    ahead = standings.order_by("-planets", "-influence", "clan_id").values_list("clan_id", flat=True).first()
    return Report(
        seed=season.seed,
        turns=season.turn,
        hours=round((season.now - (season.started_at or season.now)).total_seconds() / 3600, 1),
        battles=finished.count(),
        trades=trades.count(),
        winner=names.get(victory.clan_id) if victory else None,
        condition=victory.condition if victory else None,
        leader_at_turn_30=names.get(early_leader),
        planets=season.planets.count(),
        planets_by_clan={name: held[clan or 0] for clan, name in names.items()},
        takeovers_by_cause=dict(sorted(takeovers.items())),
        moves=_count_moves(season),
        mine_payback_turns=-(-mine.price // mine.income) if mine.income else None,
        audit_ok=not problems,
        audit_problems=problems,
        digest=_history_digest(season),
        matches_a_player_a_week=matches_a_player_a_week(season),
        forfeits=season.battles.filter(walkover=Battle.Walkover.FORFEITED).count(),
        insurgencies=finished.filter(kind=Battle.Kind.INSURGENCY).count(),
        garrison_battles=len(garrison_battles(season)),
        garrisons_beside_optional_seats=garrisons_beside_optional_seats(season),
        idle_clan=names.get(idle_clan),
        idle_clan_last=None if idle_clan is None else _is_last(season, idle_clan),
        leader_at_a_fifth=names.get(ahead),
        temperaments=dict(Clan.objects.exclude(temperament="").order_by("name_key").values_list("name", "temperament")),
        points_traded=sum(trades.values_list("quantity", flat=True)),
        points_between_players=sum(trades.exclude(buyer=None).exclude(seller=None).values_list("quantity", flat=True)),
        fair_offers=customer.offers if customer else 0,
        fair_offers_filled=customer.filled if customer else 0,
        unspent_credits=max(wealth_by_clan(season).values(), default=0),
    )


def _is_last(season: Season, clan: int) -> bool:
    planets, influence = planets_by_clan(season), influence_by_clan(season)
    others = Clan.objects.exclude(pk=clan).values_list("pk", flat=True)
    return all((planets[clan], influence[clan]) < (planets[other], influence[other]) for other in others)


def _count_moves(season: Season) -> dict[str, int]:
    events = Counter(Event.objects.filter(season=season).values_list("kind", flat=True).iterator())
    return {"orders": season.orders.count(), **{name: events[kind.key] for name, kind in _MOVES.items()}}


def _history_digest(season: Season) -> str:
    """One hash of every ledger entry, battle, change of control and event, in their order."""
    digest = hashlib.sha256()
    for row in _history(season):
        digest.update(repr(row).encode())
    return digest.hexdigest()[:16]


def _history(season: Season) -> Iterator[tuple[object, ...]]:
    """With names and ordinals in the place of ids, which differ between databases."""
    battles = Battle.objects.filter(season=season).order_by("pk")
    players = dict(Player.objects.values_list("pk", "username"))
    holders: dict[str, Mapping[int, object]] = {
        **dict.fromkeys((AccountKind.PLAYER, AccountKind.ESCROW, AccountKind.ORBIT), players),
        AccountKind.TREASURY: dict(Clan.objects.values_list("pk", "name")),
        AccountKind.BATTLE: dict(zip(battles.values_list("pk", flat=True), count())),
    }
    accounts = ("source_kind", "source_id", "target_kind", "target_id")
    entries = season.ledger.order_by("pk").values_list(*accounts, "turn", "asset", "amount", "reason", "planet__number")
    for source, source_id, target, target_id, *rest in entries.iterator():
        yield source, holders.get(source, {}).get(source_id), target, holders.get(target, {}).get(target_id), *rest
    yield from battles.values_list("season_turn", "planet__number", "kind", "status", "winner")
    yield from season.control_changes.order_by("pk").values_list("turn", "planet__number", "clan__name", "cause")
    yield from Event.objects.filter(season=season).order_by("pk").values_list("turn", "kind").iterator()
