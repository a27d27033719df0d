"""What the autohost knows at a turn, and which players are active."""

import statistics
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from battles.rules.balancer import Fighter
from clans.relations import Relations
from core.ruleset import Ruleset


class Target(NamedTuple):
    planet: int
    number: int
    clan: int | None = None
    defence: int = 0
    chickens: bool = False
    in_battle: bool = False


@dataclass(frozen=True)
class AutohostInput:
    rules: Ruleset
    seed: int
    turn: int
    targets: Mapping[int, Target]
    # Longest waiting first, without those who are in a battle.
    room: Sequence[Fighter]
    # Of the clans that have somebody in the room.
    clan_sizes: Collection[int]
    # Ships in orbit, by planet and then by player.
    fleets: Mapping[int, Mapping[int, int]] = field(default_factory=dict)
    # For each player, the planets of their scheduled attacks that are due.
    due: Mapping[int, set[int]] = field(default_factory=dict)
    fighting: Collection[int] = ()
    relations: Relations = field(default_factory=Relations)

    @property
    def clan_cap(self) -> int:
        median = int(statistics.median(self.clan_sizes)) if self.clan_sizes else 0
        return max(median + self.rules.autohost.clan_share_above_median, self.rules.battle.max_commanders)

    def active(self) -> list[Fighter]:
        """Longest waiting first. Within a clan's cap, those with a due attack come before the rest."""
        cap, admitted = self.clan_cap, set()
        counts: Counter[int] = Counter()
        for fighter in sorted(self.room, key=lambda fighter: fighter.player not in self.due):
            counts[fighter.party] += 1
            if fighter.clan is None or counts[fighter.party] <= cap:
                admitted.add(fighter.player)
        return [fighter for fighter in self.room if fighter.player in admitted]

    def battle_limit(self, active: int) -> int:
        rules = self.rules.autohost
        return rules.battles_per_turn or max(1, active // rules.players_per_battle)
