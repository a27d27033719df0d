"""Splitting players into two sides. Every split that breaks no hard rule is kept, and the best is chosen."""

from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import combinations, cycle, islice
from typing import Any, NamedTuple

from clans.relations import Relations

ATTACK, DEFEND = 0, 1
# A battle's page names so many of the clans that their treaties kept out of it.
MOST_KEPT_OUT = 3
Reason = dict[str, Any]


class Fighter(NamedTuple):
    player: int
    clan: int | None
    rating: int
    mercenary: bool = False
    is_ai: bool = False

    @property
    def is_hireling(self) -> bool:
        """An AI mercenary. It starts no battle and makes room for none, but joins those that clans fight."""
        return self.is_ai and self.clan is None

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

    `pinned` gives clans a side whether or not any of their players come.
    """

    def __init__(self, *, seats: int, pinned: Mapping[int, int], relations: Relations) -> None:
        self._seats, self._relations = seats, relations
        self._splits = [_Split(dict(pinned), (0, 0))]
        self._seated: list[Fighter] = []
        self._turned_away: set[int] = set()
        self._kept_out: list[int] = []

    def offer(self, fighter: Fighter) -> bool:
        """Seat the player if some split still holds with them. Returns whether one did."""
        party = fighter.party
        if party in self._turned_away:
            return False
        enemies, partners = self._relations.enemies(fighter.clan), self._relations.partners(fighter.clan)
        lawful = [(split, side) for split in self._splits for side in _open_sides(split, party, enemies, partners)]
        if splits := [_grown(split, party, side) for split, side in lawful if split.sizes[side] < self._seats]:
            self._splits = splits
            self._seated.append(fighter)
        else:
            self._turned_away.add(party)
            self._kept_out += [party] * (not lawful)
        return bool(splits)

    def teams(self) -> Teams:
        sides = min(self._splits, key=self._cost).sides
        attackers, defenders = self._on(sides, ATTACK), self._on(sides, DEFEND)
        reasons: list[Reason] = [
            {"code": code, "clan": a, "other": b}
            for a, b in combinations(sorted(party for party in sides if party > 0), 2)
            if (code := self._treaty(a, b))
        ]
        reasons += [{"code": "kept_out", "clan": clan} for clan in self._kept_out[:MOST_KEPT_OUT]]
        if defenders:
            if len(self._splits) > 1:
                reasons.append({"code": "balanced", "splits": len(self._splits)})
            ratings = {"attackers": round(mean_rating(attackers)), "defenders": round(mean_rating(defenders))}
            reasons.append({"code": "ratings", **ratings})
            if len(attackers) != len(defenders):
                reasons.append({"code": "second_commanders"})
        return Teams(attackers, defenders, reasons)

    def _treaty(self, clan: int, other: int) -> str | None:
        if other in self._relations.allies(clan):
            return "alliance_together"
        if other in self._relations.partners(clan):
            return "ceasefire_together"
        return "war_apart" if other in self._relations.enemies(clan) else None

    def _cost(self, split: _Split) -> tuple[int, float]:
        """Even sizes, then even ratings."""
        gap = 0.0
        if all(split.sizes):
            gap = abs(mean_rating(self._on(split.sides, ATTACK)) - mean_rating(self._on(split.sides, DEFEND)))
        return abs(split.sizes[ATTACK] - split.sizes[DEFEND]), gap

    def _on(self, sides: Mapping[int, int], side: int) -> tuple[Fighter, ...]:
        return tuple(fighter for fighter in self._seated if sides[fighter.party] == side)


def _open_sides(split: _Split, party: int, enemies: Set[int], partners: Set[int]) -> Iterator[int]:
    """A clan is not split, shares no side with an enemy, and never faces a partner."""
    for side in (split.sides[party],) if party in split.sides else (ATTACK, DEFEND):
        if not any(other in (enemies if theirs == side else partners) for other, theirs in split.sides.items()):
            yield side


def _grown(split: _Split, party: int, side: int) -> _Split:
    sizes = (split.sizes[ATTACK] + (side == ATTACK), split.sizes[DEFEND] + (side == DEFEND))
    return _Split({**split.sides, party: side}, sizes)


def mean_rating(team: Sequence[Fighter]) -> float:
    return sum(fighter.rating for fighter in team) / len(team)


def commanders(team: Sequence[Fighter], count: int) -> list[Fighter]:
    """One for each player, then further ones in turn from the highest rating down."""
    strongest_first = sorted(team, key=lambda fighter: -fighter.rating)
    return [*team, *islice(cycle(strongest_first), count - len(team))]
