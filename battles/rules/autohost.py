"""Choosing a turn's battles: the planets, then who fights on each."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Literal, NamedTuple

from battles.rules.autohost_input import AutohostInput, Target
from battles.rules.available_players import AvailablePlayers
from battles.rules.balancer import ATTACK, DEFEND, Balancer, Fighter, Reason, Teams
from core.chance import derive_seed

Cause = Literal["not_in_room", "fighting", "clan_cap", "too_few_ships", "battle_limit", "no_seat"]


class Pick(NamedTuple):
    target: Target
    insurgency: bool
    attacking_clan: int
    teams: Teams

    @property
    def fighters(self) -> tuple[Fighter, ...]:
        return self.teams.attackers + self.teams.defenders


@dataclass(frozen=True)
class Plan:
    picks: list[Pick]
    # Why each fleet, as (planet, player), does not get its battle.
    wait_reasons: dict[tuple[int, int], Cause]
    active: list[Fighter]
    limit: int


def plan_battles(inputs: AutohostInput) -> Plan:
    return _Autohost(inputs).plan()


def outlook(inputs: AutohostInput, player: int | None, most: int) -> tuple[list[Pick], dict[int, Cause]]:
    """The first picks, and by planet why a fleet of the player's would wait. It plans only until that is clear."""
    host = _Autohost(inputs)
    planets = [planet for planet, fleets in inputs.fleets.items() if player in fleets]
    for count, _ in enumerate(host.pick(), 1):
        if count >= most and not (planets and player in host.available.free):
            break
    causes = {planet: cause for (planet, owner), cause in host.wait_reasons(planets) if owner == player}
    return list(host.picks.values())[:most], causes


class _Autohost:
    def __init__(self, inputs: AutohostInput) -> None:
        self.inputs, self.relations = inputs, inputs.relations
        self.active = inputs.active()
        self.limit = inputs.battle_limit(len(self.active))
        self.available = AvailablePlayers(self.active, kept={})
        self.picks: dict[int, Pick] = {}
        # Nobody is kept for an attack that cannot take place.
        hopeful = {player: set(filter(self._qualifies, planets)) for player, planets in inputs.due.items()}
        self.available.kept = {player: planets for player, planets in hopeful.items() if planets}

    def plan(self) -> Plan:
        picks = list(self.pick())
        return Plan(picks, dict(self.wait_reasons(self.inputs.fleets)), self.active, self.limit)

    def pick(self) -> Iterator[Pick]:
        for pick in islice(self._battles(), self.limit):
            self.picks[pick.target.planet] = pick
            self.available.take(pick.fighters)
            yield pick

    def _battles(self) -> Iterator[Pick]:
        """Each is worked out only after the one before it has taken its players."""
        yield from self._invasions()
        if self.available.kept:
            self.available.kept = {}
            yield from self._invasions()
        yield from self._insurgencies()

    def _invasions(self) -> Iterator[Pick]:
        ranking = [(-self._ships(planet), self._lot(planet), planet) for planet in self.inputs.fleets]
        heapq.heapify(ranking)
        while ranking:
            ranked_with, lot, planet = heapq.heappop(ranking)
            if not self._qualifies(planet):
                continue
            if (ships := self._ships(planet)) < -ranked_with:
                heapq.heappush(ranking, (-ships, lot, planet))
            else:
                yield self._fill(self.inputs.targets[planet], self._strongest_invader(planet)[0])

    def _insurgencies(self) -> Iterator[Pick]:
        clans = self.available.clans()
        for target in self._restless_planets() if self._rivals(clans, clans) else ():
            if self._invaders(target.planet):
                risers = [self._strongest_invader(target.planet)[0]]
            else:
                others = (clan for clan in clans if clan != target.clan)
                risers = sorted(others, key=lambda clan: self.relations.friendly(target.clan, clan))
            if rivals := self._rivals(risers, sorted(clans, key=lambda clan: clan != target.clan)):
                yield self._fill(target, *rivals)
                clans = self.available.clans()
                if not self._rivals(clans, clans):
                    return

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

    def _rivals(self, risers: list[int], opponents: list[int]) -> tuple[int, int] | None:
        """The first two clans with no peace between them."""
        return next(((a, b) for a in risers for b in opponents if not self.relations.friendly(a, b)), None)

    def _fill(self, target: Target, attacker: int, rival: int | None = None) -> Pick:
        """`rival` is the other clan of an insurgency."""
        claimants = self._claimants(target, attacker, rival)
        seats = self.inputs.rules.battle.max_commanders
        reasons: list[Reason] = [] if rival is None else [{"code": "insurgents"}]
        if target.chickens:
            teams = Teams(tuple(islice(claimants, seats)), (), [*reasons, {"code": "chickens"}])
            return Pick(target, rival is not None, attacker, teams)

        pinned = {attacker: ATTACK}
        invaders = {fighter.party for fighter, _ in self._invaders(target.planet)}
        if invaders:
            reasons.append({"code": "most_ships", "clan": attacker, "ships": self._strongest_invader(target.planet)[1]})
        if target.clan is not None:
            pinned[target.clan] = DEFEND
            reasons.append({"code": "controller", "clan": target.clan})
        if rival is not None and rival not in self.relations.enemies(target.clan):
            pinned[rival] = DEFEND
            reasons.append({"code": "rivals", "clan": attacker, "other": rival})
        balancer = Balancer(seats=seats, pinned=pinned, invaders=invaders, relations=self.relations)
        for fighter in claimants:
            balancer.offer(fighter)
            if balancer.full:
                break
        teams = balancer.teams()
        return Pick(target, rival is not None, attacker, teams._replace(reasons=reasons + teams.reasons))

    def _claimants(self, target: Target, attacker: int, rival: int | None) -> Iterator[Fighter]:
        """In the order of their claim to a seat. The attacking clan's first player leads, so that it has one."""
        available, invaders = self.available, [fighter for fighter, _ in self._invaders(target.planet)]
        principals = (attacker, rival, target.clan)
        spearhead = (fighter for fighter in chain(invaders, available.of_clans([attacker])) if fighter.clan == attacker)
        queue = chain(
            islice((fighter for fighter in spearhead if available.may_fight(fighter.player, target.planet)), 1),
            invaders,
            available.of_clans([target.clan]),
            available.of_clans([attacker, rival]),
            available.of_clans(partner for clan in principals for partner in self.relations.partners(clan)),
            available.mercenaries(),
        )
        offered = set()
        for fighter in queue:
            if fighter.player not in offered and available.may_fight(fighter.player, target.planet):
                offered.add(fighter.player)
                yield fighter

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

    def _strongest_invader(self, planet: int) -> tuple[int, int]:
        """The clan with most ships, and their number. Of equals, the one that has waited longest."""
        by_clan: Counter[int] = Counter()
        for fighter, ships in self._invaders(planet):
            by_clan[fighter.party] += ships
        return by_clan.most_common(1)[0]

    def _ships(self, planet: int) -> int:
        return sum(ships for _, ships in self._invaders(planet))

    def _qualifies(self, planet: int) -> bool:
        target = self.inputs.targets[planet]
        return self._is_quiet(target) and self._ships(planet) >= max(1, target.defence)

    def _is_quiet(self, target: Target) -> bool:
        return not target.in_battle and target.planet not in self.picks

    def _lot(self, planet: int) -> int:
        return derive_seed(self.inputs.seed, "autohost", self.inputs.turn, self.inputs.targets[planet].number)

    def wait_reasons(self, planets: Iterable[int]) -> Iterator[tuple[tuple[int, int], Cause]]:
        seated = {fighter.player: planet for planet, pick in self.picks.items() for fighter in pick.fighters}
        in_room = {fighter.player for fighter in self.inputs.room}
        self.available.kept = {}
        for planet in planets:
            if self.inputs.targets[planet].in_battle:
                continue
            for player in self.inputs.fleets[planet]:
                if seated.get(player) != planet:
                    busy = player in seated or player in self.inputs.fighting
                    yield (planet, player), self._cause(planet, player, busy=busy, in_room=player in in_room)

    def _cause(self, planet: int, player: int, *, busy: bool, in_room: bool) -> Cause:
        if planet in self.picks:
            return "no_seat"
        if busy:
            return "fighting"
        if not in_room:
            return "not_in_room"
        if player not in self.available.free:
            return "clan_cap"
        return "battle_limit" if self._qualifies(planet) else "too_few_ships"
