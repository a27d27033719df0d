"""How near each clan is to winning."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from django.db.models import Count, Q, QuerySet

from campaign.models import Ascent, Planet, Victory
from campaign.selectors.influence import influence_by_clan
from campaign.selectors.technology import Technologies
from campaign.selectors.wallets import wealth_by_clan
from clans.relations import Relations
from core.fast_queries.cached_sql import cached_sql
from core.models import Season

Condition = Victory.Condition


@dataclass(frozen=True)
class Progress:
    """What each clan has of what a condition needs: planets, artefacts and technologies, or credits."""

    condition: Victory.Condition
    needed: int
    by_clan: Counter[int]

    @property
    def met_by(self) -> list[int]:
        return [clan for clan, held in self.by_clan.items() if held >= self.needed]

    def leaders(self, most: int) -> list[tuple[int, int]]:
        """The nearest clans and what each has."""
        return sorted((+self.by_clan).items(), key=lambda item: (-item[1], item[0]))[:most]


class VictoryProgress:
    """The winning conditions at one moment. One that is switched off gives None."""

    def __init__(self, season: Season) -> None:
        self.season, self.rules = season, season.rules.victory
        holdings = _planets_and_artefacts(season.pk)
        self.planet_count = sum(planets for _, planets, _ in holdings)
        self.planets: Counter[int] = Counter({clan: planets for clan, planets, _ in holdings if clan})
        self._artefacts = Counter({clan: artefacts for clan, _, artefacts in holdings})

    @cached_property
    def domination(self) -> Progress | None:
        share = Fraction(self.rules.domination.percent_at(self.season.turn), 100)
        needed = math.ceil(share * self.planet_count)
        return Progress(Condition.DOMINATION, needed, self.planets) if self.rules.domination.enabled else None

    @cached_property
    def ascension(self) -> Progress | None:
        if not self.rules.ascension.enabled:
            return None
        technologies = Technologies(self.season, Relations())
        held = Counter({clan: self._artefacts[clan] + len(technologies.on_own_planets(clan)) for clan in self.planets})
        return Progress(Condition.ASCENSION, self._artefacts.total() + len(self.season.rules.technologies), held)

    @property
    def ascending_clans(self) -> list[int]:
        """This is asked after every battle, so technologies are read only once a clan has every artefact world."""
        most_artefacts = max((self._artefacts[clan] for clan in self.planets), default=0)
        return self.ascension.met_by if most_artefacts == self._artefacts.total() and self.ascension else []

    @cached_property
    def ascent(self) -> Ascent | None:
        return Ascent.objects.filter(season=self.season).first()

    @cached_property
    def wealth(self) -> Progress | None:
        wealth = self.rules.wealth
        return Progress(Condition.WEALTH, wealth.credits, wealth_by_clan(self.season)) if wealth.enabled else None

    @property
    def conditions(self) -> list[Progress]:
        """Those that are switched on."""
        return [progress for progress in (self.domination, self.ascension, self.wealth) if progress]

    @property
    def ascends_at_turn(self) -> int | None:
        return self.ascension_turn(self.ascent.since_turn) if self.ascent else None

    def ascension_turn(self, since_turn: int) -> int:
        return max(since_turn + self.rules.ascension.turns, self.rules.from_turn)

    @property
    def time_is_up(self) -> bool:
        last_turn, ends_at = self.rules.last_turn, self.season.timetable.ends_at
        return (last_turn.enabled and self.season.turn >= last_turn.turn) or bool(
            ends_at and self.season.now >= ends_at
        )

    def best_of(self, clans: Iterable[int] | None = None) -> int | None:
        """Most planets, then most influence, then the older. Without `clans`, of all that have any influence."""
        influence = influence_by_clan(self.season)
        candidates = {*self.planets, *influence} if clans is None else clans
        return max(candidates, key=lambda clan: (self.planets[clan], influence[clan], -clan), default=None)


@cached_sql
def _planets_and_artefacts(season_id: int) -> QuerySet[Any, Any]:
    """How many each clan holds, and how many nobody does."""
    by_clan = Planet.objects.filter(season=season_id).values_list("clan_id").order_by("clan_id")
    return by_clan.annotate(planets=Count("pk"), artefacts=Count("pk", filter=Q(artefact=True)))
