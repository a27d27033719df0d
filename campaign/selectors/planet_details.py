"""Everything that anybody can know about one planet."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from django.db.models import F

from campaign.models import Fleet, Influence, Planet, Structure
from campaign.rules.control import Stake, clan_totals, lead, points_to_take
from campaign.selectors.income import mine_incomes
from campaign.selectors.links import link_strengths
from campaign.selectors.modifiers import Effects
from campaign.selectors.structures import defence_of, in_site_order
from campaign.selectors.technology import Technologies
from clans.models import Clan
from clans.relations import Relations
from clans.selectors.relations import relations as read_relations
from core.ruleset.modifiers import Breakdown
from core.ruleset.structures import Kind


@dataclass(frozen=True)
class Camp:
    """One clan's influence on the planet. The mercenaries' has no clan."""

    clan: Clan | None
    holders: list[Influence]

    @property
    def points(self) -> int:
        return sum(holder.points for holder in self.holders)

    @property
    def shadow(self) -> int:
        return sum(holder.shadow for holder in self.holders)

    @property
    def total(self) -> int:
        return self.points + self.shadow


@dataclass(frozen=True)
class Neighbour:
    planet: Planet
    strength: float


class PlanetDetails:
    """Each part is read when it is first asked for, in a fixed number of queries."""

    def __init__(self, planet: Planet) -> None:
        self.planet, self.season = planet, planet.season
        self.militia = planet.militia(self.season.rules)

    @cached_property
    def relations(self) -> Relations:
        return read_relations(self.season)

    @cached_property
    def effects(self) -> Effects:
        return Effects(self.season, self.relations)

    @cached_property
    def technologies(self) -> Technologies:
        return Technologies(self.season, self.relations)

    @cached_property
    def influence(self) -> list[Influence]:
        """Largest first."""
        rows = Influence.objects.filter(planet=self.planet).exclude(points=0, shadow=0)
        return list(rows.select_related("player", "clan").order_by(-F("points") - F("shadow"), "player_id"))

    @cached_property
    def camps(self) -> list[Camp]:
        """Largest first, the controlling clan before any that ties with it, and the mercenaries last."""
        by_clan = defaultdict(list)
        for row in self.influence:
            by_clan[row.clan].append(row)
        camps = [Camp(clan, holders) for clan, holders in by_clan.items()]
        return sorted(camps, key=lambda camp: (camp.clan is None, -camp.total, camp.clan != self.planet.clan))

    @cached_property
    def totals(self) -> Counter[int]:
        return clan_totals(Stake(row.player_id, row.clan_id, row.total) for row in self.influence)

    @property
    def leader_id(self) -> int | None:
        return lead(self.totals)[0]

    @property
    def lead(self) -> int:
        return lead(self.totals)[1]

    def points_to_take(self, clan_id: int | None) -> int:
        """What the clan must add to control the planet. None stands for a clan that has nothing here."""
        if clan_id is not None and clan_id == self.planet.clan_id:
            return 0
        return points_to_take(self.totals, clan_id, militia=self.militia)

    @cached_property
    def fleets(self) -> list[Fleet]:
        fleets = Fleet.objects.filter(planet=self.planet).select_related("player", "clan")
        return list(fleets.order_by("clan_id", "-ships", "player_id"))

    @cached_property
    def structures(self) -> list[Structure]:
        if not self.season.rules.structures.enabled:
            return []
        return in_site_order(self.planet.structures.select_related("captor", "captor_clan"))

    @cached_property
    def defence(self) -> Breakdown:
        levels = (part.level for part in self.structures if part.kind == Kind.DEFENCES and part.working)
        level = next(levels, None)
        return defence_of(self.season, level, self.planet.clan_id, self.effects) if level else Breakdown(0, (), 0)

    @cached_property
    def income(self) -> Breakdown:
        mines = mine_incomes(self.season, [self.planet.pk], self.effects)
        return mines[0].credits if mines else Breakdown(0, (), 0)

    @cached_property
    def neighbours(self) -> list[Neighbour]:
        links = link_strengths(self.season, [self.planet.pk])
        strengths = {b if a == self.planet.pk else a: strength for a, b, strength in links}
        planets = Planet.objects.filter(pk__in=strengths).select_related("clan").order_by("name", "number")
        return [Neighbour(planet, strengths[planet.pk]) for planet in planets]
