"""Choosing a turn's battles: the planets, then who fights on each."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from battles.rules.autohost_input import AutohostInput, Target
from battles.rules.available_players import AvailablePlayers
from battles.rules.balancer import Fighter, Reason
from battles.rules.seating import Pick, Seating, fill_seats
from core.chance import derive_seed

Cause = Literal["not_in_room", "fighting", "clan_cap", "too_few_ships", "battle_limit", "no_seat"]


@dataclass(frozen=True)
class Plan:
    picks: list[Pick]
    # Why each fleet, as (planet, player), does not get its battle.
    wait_reasons: dict[tuple[int, int], Cause]
    active: list[Fighter]
    limit: int


def plan_battles(inputs: AutohostInput) -> Plan:
    host = _Autohost(inputs)
    picks = [battle.pick() for battle in host.seat_battles()]
    return Plan(picks, dict(host.wait_reasons(inputs.fleets)), host.active, host.limit)


def outlook(inputs: AutohostInput, player: int | None, most: int) -> tuple[list[Pick], dict[int, Cause]]:
    """The first picks, and by planet why a fleet of the player's would wait."""
    host = _Autohost(inputs)
    picks = [battle.pick() for battle in host.seat_battles()[:most]]
    planets = [planet for planet, fleets in inputs.fleets.items() if player in fleets]
    return picks, {planet: cause for (planet, owner), cause in host.wait_reasons(planets) if owner == player}


class _Autohost:
    def __init__(self, inputs: AutohostInput) -> None:
        self.inputs, self.relations = inputs, inputs.relations
        self.active = inputs.active()
        self.limit = inputs.battle_limit(sum(not fighter.is_hireling for fighter in self.active))
        self.available = AvailablePlayers(self.active, kept={})
        self.battles: dict[int, Seating] = {}
        self.invading: set[int] = set()
        self.passed_over: set[int] = set()
        # Nobody is kept for an attack that cannot take place.
        hopeful = {player: set(filter(self._qualifies, planets)) for player, planets in inputs.due.items()}
        self.available.kept = {player: planets for player, planets in hopeful.items() if planets}

    def seat_battles(self) -> list[Seating]:
        """Every invasion gets those with ships there before any battle gets anybody else."""
        for battle in islice(self._invasions(), self.limit):
            self.battles[battle.target.planet] = battle
        self.available.kept = {}
        self.invading = self.available.place.keys() - self.available.free.keys()
        self.passed_over = set(filter(self._qualifies, self.inputs.fleets))
        if not self.battles and self.inputs.rules.autohost.insurgencies and (rising := self._insurgency()):
            self.battles[rising.target.planet] = rising
        battles = list(self.battles.values())
        fill_seats(battles)
        return battles

    def _invasions(self) -> Iterator[Seating]:
        """Each is worked out only after the one before it has taken its invaders."""
        yield from self._by_most_ships()
        if self.available.kept:
            self.available.kept = {}
            yield from self._by_most_ships()

    def _by_most_ships(self) -> Iterator[Seating]:
        ranking = [(-self._ships(planet), self._lot(planet), planet) for planet in self.inputs.fleets]
        heapq.heapify(ranking)
        while ranking:
            ranked_with, lot, planet = heapq.heappop(ranking)
            if not self._qualifies(planet):
                continue
            if (ships := self._ships(planet)) < -ranked_with:
                heapq.heappush(ranking, (-ships, lot, planet))
            else:
                yield self._invasion(self.inputs.targets[planet])

    def _invasion(self, target: Target) -> Seating:
        fleets = self._invaders(target.planet)
        by_clan: Counter[int] = Counter()
        for fighter, ships in fleets:
            by_clan[fighter.party] += ships
        clan, most = by_clan.most_common(1)[0]  # Of equals, the one that has waited longest.
        leader = next(fighter for fighter, _ in fleets if fighter.clan == clan)
        reason: Reason = {"code": "most_ships", "clan": clan, "ships": most}
        battle = Seating(self.inputs, self.available, target, leader, reason, invaders=set(by_clan))
        for fighter, _ in fleets:
            battle.seat_one([fighter])
        return battle

    def _insurgency(self) -> Seating | None:
        """It is led by the longest waiting of those who offered to fight anywhere and may attack the planet."""
        if not self.available.mercenaries():
            return None
        for target in self._restless_planets():
            for leader in self.available.mercenaries():
                if not self.relations.friendly(leader.clan, target.clan):
                    return Seating(self.inputs, self.available, target, leader, {"code": "insurgents"}, invaders=set())
        return None

    def _restless_planets(self) -> list[Target]:
        """Least defended first. Among equals, a rising spares the planets where a fleet waits for its own battle."""
        held = Counter(target.clan for target in self.inputs.targets.values() if target.clan)
        most = max(held.values(), default=0)
        restless = [
            target
            for target in self.inputs.targets.values()
            if self._is_quiet(target) and (target.clan is None or held[target.clan] == most)
        ]
        return sorted(restless, key=lambda it: (it.defence, it.planet in self.inputs.fleets, self._lot(it.planet)))

    def _invaders(self, planet: int) -> list[tuple[Fighter, int]]:
        """The free players with hostile ships there, longest waiting first."""
        available, controller = self.available, self.inputs.targets[planet].clan
        fleets = [
            (available.free[player], ships)
            for player, ships in self.inputs.fleets.get(planet, {}).items()
            if available.may_fight(player, planet)
            and (clan := available.free[player].clan) is not None
            and not self.relations.friendly(clan, controller)
        ]
        return sorted(fleets, key=lambda fleet: available.place[fleet[0].player])

    def _ships(self, planet: int) -> int:
        return sum(ships for _, ships in self._invaders(planet))

    def _qualifies(self, planet: int) -> bool:
        target = self.inputs.targets[planet]
        return self._is_quiet(target) and self._ships(planet) >= max(1, target.defence)

    def _is_quiet(self, target: Target) -> bool:
        return not target.in_battle and target.planet not in self.battles

    def _lot(self, planet: int) -> int:
        return derive_seed(self.inputs.seed, "autohost", self.inputs.turn, self.inputs.targets[planet].number)

    def wait_reasons(self, planets: Iterable[int]) -> Iterator[tuple[tuple[int, int], Cause]]:
        seated = {fighter.player: planet for planet, battle in self.battles.items() for fighter in battle.seated}
        in_room = {fighter.player for fighter in self.inputs.room}
        for planet in planets:
            if self.inputs.targets[planet].in_battle:
                continue
            for player in self.inputs.fleets[planet]:
                if seated.get(player) != planet:
                    yield (planet, player), self._cause(planet, player, in_room=player in in_room)

    def _cause(self, planet: int, player: int, *, in_room: bool) -> Cause:
        """Asks who was free before the seats without ships were filled: such a seat is never why a fleet waits."""
        if player in self.inputs.fighting or player in self.invading:
            return "fighting"
        if not in_room:
            return "not_in_room"
        if player not in self.available.place:
            return "clan_cap"
        if planet in self.battles:
            return "no_seat"
        return "battle_limit" if planet in self.passed_over else "too_few_ships"
