"""Where a player's ships can go, and what they may do there."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from campaign import ledger
from campaign.models import Asset, Fleet, Planet, Structure
from campaign.selectors.links import link_pairs
from campaign.selectors.modifiers import Effects
from campaign.selectors.planets import require_no_battle
from campaign.selectors.structures import defence_by_planet, held_levels, in_site_order, working_structures
from campaign.selectors.wallets import wallet_of
from clans.models import Player
from clans.relations import Relations
from clans.rights import require_clan
from clans.selectors.relations import relations as read_relations
from core.actions.gate import require_state
from core.actions.refusals import Refusal
from core.models import Season
from core.ruleset.modifiers import Breakdown, explain
from core.ruleset.structures import Kind, Level
from core.text.numbers import require_amount


@dataclass(frozen=True)
class Reach:
    """`planet in reach`, by id."""

    everywhere: bool
    planet_ids: frozenset[int] = frozenset()

    def __contains__(self, planet_id: int) -> bool:
        return self.everywhere or planet_id in self.planet_ids


def clan_reach(season: Season, clan_id: int, relations: Relations) -> Reach:
    """Planets linked to one of the clan's or an ally's whose wormhole works. A clan with no planet reaches all."""
    if not Planet.objects.filter(season=season, clan=clan_id).exists():
        return Reach(everywhere=True)
    wormholes = working_structures(season.pk, Kind.WORMHOLE)
    ports = set(
        wormholes.filter(planet__clan__in={clan_id, *relations.allies(clan_id)}).values_list("planet", flat=True)
    )
    links = link_pairs(season, ports)
    return Reach(False, frozenset(far for a, b in links for near, far in ((a, b), (b, a)) if near in ports))


def stranded_fleets(season: Season, turn: int, relations: Relations) -> list[int]:
    """The ids of those that go home at this turn."""
    waiting = Fleet.objects.filter(season=season, planet__battle_id=None)
    return [
        pk
        for pk, clan, controller, arrived in waiting.values_list("pk", "clan_id", "planet__clan_id", "arrived_turn")
        if relations.friendly(clan, controller) or turn - arrived > season.rules.ships.orbit_turns
    ]


def hangar_size(season: Season, player: Player, held: list[Level], effects: Effects) -> Breakdown:
    base = season.rules.ships.hangar + sum(level.hangar for level in held)
    return explain(base, effects.of_player(player), "hangar_size")


class ShipChecks:
    """One player's ships at one moment. Services and pages ask the same checks."""

    def __init__(self, season: Season, player: Player) -> None:
        self.season, self.player = season, player

    @cached_property
    def relations(self) -> Relations:
        return read_relations(self.season)

    @cached_property
    def effects(self) -> Effects:
        return Effects(self.season, self.relations)

    @cached_property
    def reach(self) -> Reach:
        clan_id = self.player.clan_id
        return clan_reach(self.season, clan_id, self.relations) if clan_id else Reach(everywhere=False)

    @cached_property
    def ships(self) -> int:
        return wallet_of(self.season, self.player).ships

    @cached_property
    def hangar_size(self) -> Breakdown:
        commands = held_levels(self.season, self.player.pk, Kind.FLEET_COMMAND)
        return hangar_size(self.season, self.player, commands, self.effects)

    @cached_property
    def free_gate_ships(self) -> int:
        """How many more ships the player's jump gates let be out of reach."""
        capacity = sum(level.gate_ships for level in held_levels(self.season, self.player.pk, Kind.JUMP_GATE))
        away = Fleet.objects.filter(season=self.season, player=self.player).values_list("gate_ships", flat=True)
        return max(0, capacity - sum(away))

    def most_ships(self, planet: Planet) -> int:
        """How many ships could go there now."""
        return self.ships if planet.pk in self.reach else min(self.ships, self.free_gate_ships)

    def check_send(self, planet: Planet, ships: int) -> None:
        require_amount(ships)
        self.check_route(planet, ships)
        require_no_battle(planet)
        self.require_ships(ships)

    def check_schedule(self, planet: Planet, ships: int, *, when_ready: bool = False) -> None:
        """A running battle is no obstacle, since the launch waits for its end. `when_ready` needs no ships yet."""
        require_amount(ships)
        self.check_route(planet, 1 if when_ready else ships)
        self.require_ships(0 if when_ready else ships)

    def check_route(self, planet: Planet, ships: int) -> None:
        """The planet is hostile, and in reach or within what jump gates can carry."""
        require_state(self.season)
        if self.relations.friendly(require_clan(self.player), planet.clan_id):
            if planet.clan_id == self.player.clan_id:
                raise Refusal("friendly_planet", _("%(planet)s belongs to your clan."), planet=planet)
            raise Refusal("friendly_planet", _("%(planet)s belongs to a partner."), planet=planet)
        if planet.pk in self.reach or ships <= self.free_gate_ships:
            return
        if self.free_gate_ships:
            message = _("%(planet)s is out of reach, and your jump gates have room for only %(room)s.")
            raise Refusal("out_of_reach", message, planet=planet, room=self.free_gate_ships)
        if self.season.rules.structures.enabled:
            message = _("%(planet)s is out of reach. Take a linked planet first, or build a jump gate.")
        else:
            message = _("%(planet)s is out of reach. Take a linked planet first.")
        raise Refusal("out_of_reach", message, planet=planet)

    def check_engage(self, planet: Planet, clan_id: int, in_orbit: Iterable[Fleet] | None = None) -> list[Fleet]:
        """The fleets that would be destroyed. A caller that has read the planet's fleets passes them."""
        require_state(self.season)
        own_clan = require_clan(self.player)
        if self.relations.friendly(own_clan, clan_id):
            raise Refusal("friendly_fleet", _("That fleet belongs to your clan or a partner."))
        if planet.clan_id != own_clan and planet.pk not in self.reach:
            raise Refusal("out_of_reach", _("%(planet)s is out of reach."), planet=planet)
        require_no_battle(planet)
        if in_orbit is None:
            in_orbit = Fleet.objects.filter(planet=planet).order_by("player_id")
        fleets = [fleet for fleet in in_orbit if fleet.clan_id == clan_id]
        if not fleets:
            raise Refusal("no_fleet", _("That clan has no ships over %(planet)s."), planet=planet)
        self.require_ships(sum(fleet.ships for fleet in fleets))
        return fleets

    def bombing_cost(self, planet: Planet) -> int:
        rules = self.season.rules.ships
        defence = defence_by_planet(self.season, [planet.pk], self.effects).get(planet.pk, 0)
        return rules.bombing_base + defence // rules.bombing_defence_divisor

    def check_bomb(self, planet: Planet) -> tuple[int, list[Structure]]:
        """The cost in ships, and the structures that could be hit."""
        cost = self.bombing_cost(planet)
        self.check_route(planet, cost)
        require_no_battle(planet)
        targets = [
            structure
            for structure in in_site_order(planet.structures.all())
            if structure.working
            and structure.kind != Kind.ARTEFACT
            and not self.relations.friendly(self.player.clan_id, structure.captor_clan_id)
        ]
        if not targets:
            raise Refusal("nothing_to_bomb", _("Nothing on %(planet)s can be bombed."), planet=planet)
        if cost > self.ships:
            message = _("Bombing %(planet)s takes %(cost)s ships; you have %(ships)s.")
            raise Refusal("not_enough_ships", message, planet=planet, cost=cost, ships=self.ships)
        return cost, targets

    def require_ships(self, needed: int) -> None:
        if needed > self.ships:
            raise ledger.shortfall(Asset.SHIPS, ledger.purse(self.player.pk), needed, self.ships)
