"""Splitting players into two sides. Every split that breaks no hard rule is kept, and the best is chosen."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import combinations, cycle, islice
from typing import Any, NamedTuple

from clans.relations import Relations

ATTACK, DEFEND = 0, 1
Reason = dict[str, Any]


class Fighter(NamedTuple):
    player: int
    clan: int | None
    rating: int
    mercenary: bool = False

    @property
    def party(self) -> int:
        """Those who cannot be split: a clan, or a clanless player alone."""
        return -self.player if self.clan is None else self.clan


class Teams(NamedTuple):
    attackers: tuple[Fighter, ...]
    defenders: tuple[Fighter, ...]
    reasons: list[Reason]


class _Split(NamedTuple):
    sides: dict[int, int]
    sizes: tuple[int, int]


class Balancer:
    """Offer players in the order of their claim to a seat, then ask for the teams.

    `pinned` gives clans a side whether or not any of their players come, and `invaders` are those with ships there.
    """

    def __init__(self, *, seats: int, pinned: Mapping[int, int], invaders: set[int], relations: Relations) -> None:
        self._seats, self._invaders, self._relations = seats, invaders, relations
        self._splits = [_Split(dict(pinned), (0, 0))]
        self._seated: list[Fighter] = []
        self._turned_away: set[int] = set()

    @property
    def full(self) -> bool:
        return len(self._seated) == 2 * self._seats

    def offer(self, fighter: Fighter) -> None:
        """Seat the player if some split still holds with them."""
        if fighter.party in self._turned_away:
            return
        enemies = self._relations.enemies(fighter.clan)
        splits = [grown for split in self._splits for grown in self._with(split, fighter.party, enemies)]
        if splits:
            self._splits = splits
            self._seated.append(fighter)
        else:
            self._turned_away.add(fighter.party)

    def teams(self) -> Teams:
        clans = sorted(party for party in self._splits[0].sides if party > 0)
        treaties = [(a, b, kind) for a, b in combinations(clans, 2) if (kind := self._treaty(a, b))]
        sides = min(self._splits, key=lambda split: self._cost(split, treaties)).sides
        attackers, defenders = self._on(sides, ATTACK), self._on(sides, DEFEND)
        reasons: list[Reason] = [
            {"code": f"{kind}_{'together' if sides[a] == sides[b] else 'apart'}", "clan": a, "other": b}
            for a, b, kind in treaties
        ]
        if not defenders:
            reasons.append({"code": "militia"})
        else:
            if len(self._splits) > 1:
                reasons.append({"code": "balanced", "splits": len(self._splits)})
            ratings = {"attackers": round(mean_rating(attackers)), "defenders": round(mean_rating(defenders))}
            reasons.append({"code": "ratings", **ratings})
            if len(attackers) != len(defenders):
                reasons.append({"code": "second_commanders"})
        return Teams(attackers, defenders, reasons)

    def _with(self, split: _Split, party: int, enemies: Set[int]) -> Iterator[_Split]:
        for side in (split.sides[party],) if party in split.sides else (ATTACK, DEFEND):
            if split.sizes[side] < self._seats and all(split.sides.get(enemy) != side for enemy in enemies):
                sizes = (split.sizes[ATTACK] + (side == ATTACK), split.sizes[DEFEND] + (side == DEFEND))
                yield _Split({**split.sides, party: side}, sizes)

    def _treaty(self, clan: int, other: int) -> str | None:
        if other in self._relations.allies(clan):
            return "alliance"
        if other in self._relations.partners(clan):
            return "ceasefire"
        return "war" if other in self._relations.enemies(clan) else None

    def _cost(self, split: _Split, treaties: list[tuple[int, int, str]]) -> tuple[int, int, int, float]:
        """Heaviest first. A broken treaty counts once more for each of its clans that has ships there."""
        broken: Counter[str] = Counter()
        for a, b, kind in treaties:
            if split.sides[a] != split.sides[b]:
                broken[kind] += 1 + (a in self._invaders) + (b in self._invaders)
        gap = 0.0
        if all(split.sizes):
            gap = abs(mean_rating(self._on(split.sides, ATTACK)) - mean_rating(self._on(split.sides, DEFEND)))
        return broken["alliance"], broken["ceasefire"], abs(split.sizes[ATTACK] - split.sizes[DEFEND]), gap

    def _on(self, sides: Mapping[int, int], side: int) -> tuple[Fighter, ...]:
        return tuple(fighter for fighter in self._seated if sides[fighter.party] == side)


def mean_rating(team: Sequence[Fighter]) -> float:
    return sum(fighter.rating for fighter in team) / len(team)


def commanders(team: Sequence[Fighter], count: int) -> list[Fighter]:
    """One for each player, then further ones in turn from the highest rating down."""
    strongest_first = sorted(team, key=lambda fighter: -fighter.rating)
    return [*team, *islice(cycle(strongest_first), count - len(team))]
