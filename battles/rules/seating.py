"""Filling the seats of all of a turn's battles, one kind of claim after the other."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from battles.rules.autohost_input import AutohostInput, Target
from battles.rules.available_players import AvailablePlayers
from battles.rules.balancer import ATTACK, DEFEND, Balancer, Fighter, Reason, Teams


class Pick(NamedTuple):
    target: Target
    insurgency: bool
    # None if a clanless player leads an insurgency.
    attacking_clan: int | None
    teams: Teams

    @property
    def fighters(self) -> tuple[Fighter, ...]:
        return self.teams.attackers + self.teams.defenders


class Seating:
    """One battle while its seats fill, beginning with its attacking `leader`. With no `invaders`, an insurgency."""

    def __init__(
        self,
        inputs: AutohostInput,
        available: AvailablePlayers,
        target: Target,
        leader: Fighter,
        reason: Reason,
        *,
        invaders: set[int],
    ) -> None:
        self.target, self.leader, self.invaders, self.reason = target, leader, invaders, reason
        self.available, self.relations = available, inputs.relations
        self.seats = inputs.rules.battle.max_commanders
        self.seated: list[Fighter] = []
        pinned = {leader.party: ATTACK} | ({} if target.clan is None else {target.clan: DEFEND})
        self.balancer = Balancer(seats=self.seats, pinned=pinned, relations=self.relations)
        self.seat_one([leader])

    @property
    def full(self) -> bool:
        return len(self.seated) == (self.seats if self.target.chickens else 2 * self.seats)

    def seat_one(self, candidates: Iterable[Fighter]) -> bool:
        """Seat the first candidate who is free and breaks no rule of the balancer. Returns whether there was one."""
        for fighter in () if self.full else candidates:
            if fighter.player in self.available.free and (self.target.chickens or self.balancer.offer(fighter)):
                self.seated.append(fighter)
                self.available.take([fighter])
                return True
        return False

    def pick(self) -> Pick:
        if self.target.chickens:
            teams = Teams(tuple(self.seated), (), [self.reason, {"code": "chickens"}])
        else:
            teams, held = self.balancer.teams(), self.target.clan is not None
            reasons = [self.reason, *[{"code": "controller", "clan": self.target.clan}] * held, *teams.reasons]
            if not teams.defenders:
                reasons.append({"code": "garrison" if held else "militia"})
            teams = teams._replace(reasons=reasons)
        return Pick(self.target, not self.invaders, self.leader.clan, teams)

    def controlling_clan(self) -> Iterable[Fighter]:
        return self.available.of_clans([self.target.clan])

    def clan_mates(self) -> Iterable[Fighter]:
        """Those of the clans whose ships are in the battle."""
        return self.available.of_clans(self._invading_clans())

    def allies(self) -> Iterable[Fighter]:
        return self._volunteers(self.relations.allies)

    def partners(self) -> Iterable[Fighter]:
        return self._volunteers(self.relations.partners)

    def mercenaries(self) -> Iterable[Fighter]:
        return self.available.mercenaries()

    def hirelings(self) -> Iterable[Fighter]:
        """Only against a clan's own players, so that a fight with militia or a garrison stays what its odds foresaw."""
        defended = self.target.clan is not None and any(each.clan == self.target.clan for each in self.seated)
        return self.available.hirelings if defended else ()

    def _volunteers(self, friends_of: Callable[[int | None], Iterable[int]]) -> Iterable[Fighter]:
        """Friends who offered to fight anywhere: first those of clans with ships there, then the other side's."""
        groups = (self._invading_clans() or {self.leader.clan}, [self.target.clan])
        queues = (self.available.of_clans(chain.from_iterable(map(friends_of, clans))) for clans in groups)
        return (fighter for fighter in chain.from_iterable(queues) if fighter.mercenary)

    def _invading_clans(self) -> set[int | None]:
        return {fighter.clan for fighter in self.seated if fighter.clan in self.invaders}


def fill_seats(battles: Sequence[Seating]) -> None:
    """Give out the seats that need no ships. A clan defends against rivals before it helps against chickens."""
    _in_rounds([battle for battle in battles if not battle.target.chickens], Seating.controlling_clan)
    for claim in (Seating.controlling_clan, Seating.clan_mates, Seating.allies, Seating.partners, Seating.mercenaries):
        _in_rounds(battles, claim)
    # The smallest battles first, since a seat is worth most there.
    _in_rounds(sorted(battles, key=lambda battle: len(battle.seated)), Seating.hirelings)


def _in_rounds(battles: Sequence[Seating], claimants: Callable[[Seating], Iterable[Fighter]]) -> None:
    """One for each battle before a second for any."""
    while battles:
        battles = [battle for battle in battles if battle.seat_one(claimants(battle))]
