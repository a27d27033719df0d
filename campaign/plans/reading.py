"""The plans that one player may see: their clan's, and those that allies have shared with it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet, Sum

from campaign.models import Fleet, Marker, Planet, ScheduledAttack, SharedPlan
from campaign.selectors.attacks import COMING, MOST_SHARES, Operation, as_operations
from campaign.selectors.ships import ShipChecks
from campaign.selectors.structures import defence_by_planet
from clans.models import Clan, Player, Treaty
from core.actions.refusals import Refusal, refusal_of
from core.models import Season


@dataclass(frozen=True)
class Joining:
    """How a player would join an attack: with the ships at hand, or with none at hand by a promise of them."""

    ships: int
    when_ready: bool
    # The ships would launch at once, and could not be recalled.
    launches: bool
    refusal: Refusal | None


@dataclass(frozen=True)
class PlannedAttack:
    operation: Operation
    clan: Clan
    # False for an ally's.
    ours: bool
    gathered: int
    needed: int
    # Whether the reader has a share at that planet in that turn.
    joined: bool
    # Ids of allies. Nobody learns whom else an ally has told.
    shared_with: frozenset[int]

    @property
    def id(self) -> int:
        return self.operation.shares[0].pk

    @property
    def planet(self) -> Planet:
        return self.operation.planet

    @property
    def short(self) -> int:
        return max(0, self.needed - self.gathered)


@dataclass(frozen=True)
class PlacedMarker:
    marker: Marker
    ours: bool
    shared_with: frozenset[int]


def shares_in_force() -> QuerySet[SharedPlan]:
    return SharedPlan.objects.filter(alliance__status__in=Treaty.IN_FORCE)


def visible_attacks(player: Player) -> QuerySet[ScheduledAttack]:
    """The shares of the player's clan, and those of the coming attacks that its allies have shared."""
    clan_id = player.clan_id or 0
    shared = shares_in_force().filter(ally=clan_id).exclude(attack=None).values("attack")
    return ScheduledAttack.objects.filter(Q(clan=clan_id) | Q(pk__in=shared, status__in=COMING))


def clan_markers(season: Season, clan_id: int | None) -> QuerySet[Marker]:
    return Marker.objects.filter(season=season, clan=clan_id or 0)


def joining(ship_checks: ShipChecks, planet: Planet, *, next_turn: bool) -> Joining:
    at_hand, launches = ship_checks.most_ships(planet), next_turn and planet.battle_id is None
    when_ready = not (at_hand or launches)
    ships = ship_checks.hangar_size.value if when_ready else max(1, at_hand)
    refusal = refusal_of(ship_checks.check_schedule, planet, ships, when_ready=when_ready)
    return Joining(ships, when_ready, launches, refusal)


class Plans:
    """For the whole galaxy, or for one `planet`. Each part is read when it is first asked for."""

    def __init__(self, ship_checks: ShipChecks, planet: Planet | None = None) -> None:
        self.ship_checks, self.season, self.player = ship_checks, ship_checks.season, ship_checks.player
        self.clan_id = self.player.clan_id or 0
        self._where = Q(season=self.season) & (Q(planet=planet) if planet else Q())

    @cached_property
    def attacks(self) -> list[PlannedAttack]:
        """Soonest first."""
        coming = visible_attacks(self.player).filter(self._where, status__in=COMING)
        shares = coming.select_related("player", "clan", "planet__clan").order_by("at", "pk")[:MOST_SHARES]
        operations = as_operations(self.season, list(shares))
        if not operations:
            return []
        planet_ids = {operation.planet.pk for operation in operations}
        defences = defence_by_planet(self.season, planet_ids, self.ship_checks.effects)
        fleets = Fleet.objects.filter(planet__in=planet_ids).values_list("planet_id", "clan_id")
        in_orbit = {(planet, clan): ships for planet, clan, ships in fleets.annotate(total=Sum("ships"))}
        mine = {(it.planet.pk, it.turn) for it in operations for each in it.shares if each.player == self.player}
        return [
            PlannedAttack(
                operation,
                clan := operation.shares[0].clan,
                ours=clan.pk == self.clan_id,
                gathered=in_orbit.get((operation.planet.pk, clan.pk), 0) + operation.ships_to_launch,
                needed=max(1, defences.get(operation.planet.pk, 0)),
                joined=(operation.planet.pk, operation.turn) in mine,
                shared_with=self._told(operation.shares),
            )
            for operation in operations
        ]

    @cached_property
    def markers(self) -> list[PlacedMarker]:
        """The clan's own first, then by planet."""
        shared = shares_in_force().filter(ally=self.clan_id).exclude(marker=None).values("marker")
        markers = Marker.objects.filter(self._where, Q(clan=self.clan_id) | Q(pk__in=shared))
        markers = markers.select_related("clan", "planet__clan").defer("planet__map_document")
        placed = [PlacedMarker(it, it.clan_id == self.clan_id, self._told([it])) for it in markers]
        return sorted(placed, key=lambda it: (not it.ours, it.marker.planet.name, it.marker.pk))

    @cached_property
    def allies(self) -> list[Clan]:
        return list(Clan.objects.filter(pk__in=self.ship_checks.relations.allies(self.clan_id)).order_by("name"))

    def joining(self, attack: PlannedAttack) -> Joining:
        return joining(self.ship_checks, attack.planet, next_turn=attack.operation.at == self.season.next_turn_at)

    def _told(self, plans: Iterable[Marker | ScheduledAttack]) -> frozenset[int]:
        return frozenset(ally for plan in plans for ally in self._allies_told[type(plan), plan.pk])

    @cached_property
    def _allies_told(self) -> dict[tuple[type, int], set[int]]:
        told: dict[tuple[type, int], set[int]] = defaultdict(set)
        ours = Q(marker__clan=self.clan_id) | Q(attack__clan=self.clan_id, attack__status__in=COMING)
        for marker, attack, ally in shares_in_force().filter(ours).values_list("marker", "attack", "ally"):
            told[(Marker, marker) if marker else (ScheduledAttack, attack)].add(ally)
        return told
