"""Choosing a turn's battles: the planets, then who fights on each."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Literal, NamedTuple

from battles.rules.balancer import ATTACK, DEFEND, Balancer, Fighter, Reason, Teams
from battles.rules.bench import Bench
from battles.rules.muster import Muster, Target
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
    holdups: dict[tuple[int, int], Cause]
    active: list[Fighter]
    limit: int


def plan_battles(muster: Muster) -> Plan:
    return _Autohost(muster).plan()


def outlook(muster: Muster, player: int | None, most: int) -> tuple[list[Pick], dict[int, Cause]]:
    """The first picks, and by planet why a fleet of the player's would wait. It plans only until that is clear."""
    host = _Autohost(muster)
    planets = [planet for planet, fleets in muster.fleets.items() if player in fleets]
    for count, _ in enumerate(host.pick(), 1):
        if count >= most and not (planets and player in host.bench.free):
            break
    causes = {planet: cause for (planet, owner), cause in host.holdups(planets) if owner == player}
    return list(host.picks.values())[:most], causes


class _Autohost:
    def __init__(self, muster: Muster) -> None:
        self.muster, self.relations = muster, muster.relations
        self.active = muster.active()
        self.limit = muster.battle_limit(len(self.active))
        self.bench = Bench(self.active, kept={})
        self.picks: dict[int, Pick] = {}
        # Nobody is kept for an attack that cannot take place.
        hopeful = {player: set(filter(self._qualifies, planets)) for player, planets in muster.due.items()}
        self.bench.kept = {player: planets for player, planets in hopeful.items() if planets}

    def plan(self) -> Plan:
        picks = list(self.pick())
        return Plan(picks, dict(self.holdups(self.muster.fleets)), self.active, self.limit)

    def pick(self) -> Iterator[Pick]:
        for pick in islice(self._battles(), self.limit):
            self.picks[pick.target.planet] = pick
            self.bench.take(pick.fighters)
            yield pick

    def _battles(self) -> Iterator[Pick]:
        """Each is worked out only after the one before it has taken its players."""
        yield from self._invasions()
        if self.bench.kept:
            self.bench.kept = {}
            yield from self._invasions()
        yield from self._insurgencies()

    def _invasions(self) -> Iterator[Pick]:
        ranking = [(-self._ships(planet), self._lot(planet), planet) for planet in self.muster.fleets]
        heapq.heapify(ranking)
        while ranking:
            ranked_with, lot, planet = heapq.heappop(ranking)
            if not self._qualifies(planet):
                continue
            if (ships := self._ships(planet)) < -ranked_with:
                heapq.heappush(ranking, (-ships, lot, planet))
            else:
                yield self._fill(self.muster.targets[planet], self._strongest_invader(planet)[0])

    def _insurgencies(self) -> Iterator[Pick]:
        clans = self.bench.clans()
        for target in self._restless_planets() if self._rivals(clans, clans) else ():
            if self._invaders(target.planet):
                risers = [self._strongest_invader(target.planet)[0]]
            else:
                others = (clan for clan in clans if clan != target.clan)
                risers = sorted(others, key=lambda clan: self.relations.friendly(target.clan, clan))
            if rivals := self._rivals(risers, sorted(clans, key=lambda clan: clan != target.clan)):
                yield self._fill(target, *rivals)
                clans = self.bench.clans()
                if not self._rivals(clans, clans):
                    return

    def _restless_planets(self) -> list[Target]:
        """Least defended first. Among equals, a rising spares the planets where a fleet waits for its own battle."""
        held = Counter(target.clan for target in self.muster.targets.values() if target.clan)
        most = max(held.values(), default=0)
        restless = [
            target
            for target in self.muster.targets.values()
            if self._is_quiet(target) and (target.clan is None or held[target.clan] == most)
        ]
        return sorted(restless, key=lambda it: (it.defence, it.planet in self.muster.fleets, self._lot(it.planet)))

    def _rivals(self, risers: list[int], opponents: list[int]) -> tuple[int, int] | None:
        """The first two clans with no peace between them."""
        return next(((a, b) for a in risers for b in opponents if not self.relations.friendly(a, b)), None)

    def _fill(self, target: Target, attacker: int, rival: int | None = None) -> Pick:
        """`rival` is the other clan of an insurgency."""
        claimants = self._claimants(target, attacker, rival)
        seats = self.muster.rules.battle.max_commanders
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
        bench, invaders = self.bench, [fighter for fighter, _ in self._invaders(target.planet)]
        principals = (attacker, rival, target.clan)
        spearhead = (fighter for fighter in chain(invaders, bench.of_clans([attacker])) if fighter.clan == attacker)
        queue = chain(
            islice((fighter for fighter in spearhead if bench.may_fight(fighter.player, target.planet)), 1),
            invaders,
            bench.of_clans([target.clan]),
            bench.of_clans([attacker, rival]),
            bench.of_clans(partner for clan in principals for partner in self.relations.partners(clan)),
            bench.mercenaries(),
        )
        offered = set()
        for fighter in queue:
            if fighter.player not in offered and bench.may_fight(fighter.player, target.planet):
                offered.add(fighter.player)
                yield fighter

    def _invaders(self, planet: int) -> list[tuple[Fighter, int]]:
        """The free players with hostile ships there, longest waiting first."""
        bench, controller = self.bench, self.muster.targets[planet].clan
        fleets = [
            (bench.free[player], ships)
            for player, ships in self.muster.fleets.get(planet, {}).items()
            if bench.may_fight(player, planet)
            and (clan := bench.free[player].clan) is not None
            and not self.relations.friendly(clan, controller)
        ]
        return sorted(fleets, key=lambda fleet: bench.place[fleet[0].player])

    def _strongest_invader(self, planet: int) -> tuple[int, int]:
        """The clan with most ships, and their number. Of equals, the one that has waited longest."""
        by_clan: Counter[int] = Counter()
        for fighter, ships in self._invaders(planet):
            by_clan[fighter.party] += ships
        return by_clan.most_common(1)[0]

    def _ships(self, planet: int) -> int:
        return sum(ships for _, ships in self._invaders(planet))

    def _qualifies(self, planet: int) -> bool:
        target = self.muster.targets[planet]
        return self._is_quiet(target) and self._ships(planet) >= max(1, target.defence)

    def _is_quiet(self, target: Target) -> bool:
        return not target.in_battle and target.planet not in self.picks

    def _lot(self, planet: int) -> int:
        return derive_seed(self.muster.seed, "autohost", self.muster.turn, self.muster.targets[planet].number)

    def holdups(self, planets: Iterable[int]) -> Iterator[tuple[tuple[int, int], Cause]]:
        seated = {fighter.player: planet for planet, pick in self.picks.items() for fighter in pick.fighters}
        in_room = {fighter.player for fighter in self.muster.room}
        self.bench.kept = {}
        for planet in planets:
            if self.muster.targets[planet].in_battle:
                continue
            for player in self.muster.fleets[planet]:
                if seated.get(player) != planet:
                    busy = player in seated or player in self.muster.fighting
                    yield (planet, player), self._cause(planet, player, busy=busy, in_room=player in in_room)

    def _cause(self, planet: int, player: int, *, busy: bool, in_room: bool) -> Cause:
        if planet in self.picks:
            return "no_seat"
        if busy:
            return "fighting"
        if not in_room:
            return "not_in_room"
        if player not in self.bench.free:
            return "clan_cap"
        return "battle_limit" if self._qualifies(planet) else "too_few_ships"
