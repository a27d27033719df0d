"""Who is ahead: the clans by their planets, and the leaders in each winning condition."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from campaign.models import Victory
from campaign.selectors.victory import VictoryProgress
from clans.models import Clan
from core.models import Season

LEADERS_SHOWN = 3
CLANS_SHOWN = 12


class Share(NamedTuple):
    clan: Clan
    held: int


class Goal(NamedTuple):
    condition: Victory.Condition
    needed: int
    leaders: list[Share]


@dataclass
class Contest:
    season: Season

    @cached_property
    def victory_progress(self) -> VictoryProgress:
        return VictoryProgress(self.season)

    @property
    def planet_count(self) -> int:
        return self.victory_progress.planet_count

    @property
    def neutral_count(self) -> int:
        return self.planet_count - self.victory_progress.planets.total()

    @property
    def largest_clans(self) -> list[Share]:
        return self._shares(self._largest)

    @property
    def other_clan_count(self) -> int:
        return max(0, len(self.victory_progress.planets) - CLANS_SHOWN)

    @property
    def goals(self) -> list[Goal]:
        return [
            Goal(progress.condition, progress.needed, self._shares(progress.leaders(LEADERS_SHOWN)))
            for progress in self.victory_progress.conditions
        ]

    @cached_property
    def _largest(self) -> list[tuple[int, int]]:
        return sorted(self.victory_progress.planets.items(), key=lambda item: (-item[1], item[0]))[:CLANS_SHOWN]

    @cached_property
    def _clans(self) -> dict[int, Clan]:
        leaders = (
            leader for progress in self.victory_progress.conditions for leader in progress.leaders(LEADERS_SHOWN)
        )
        return Clan.objects.in_bulk({clan for clan, _ in (*self._largest, *leaders)})

    def _shares(self, ranked: list[tuple[int, int]]) -> list[Share]:
        return [Share(self._clans[clan], held) for clan, held in ranked]
