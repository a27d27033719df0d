"""The galaxy, read once for all AI clans.

It ages while they play. That is harmless, since the services check each move against the real world.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from django.db.models import Min

from campaign.galaxy.web import Web
from campaign.models import ControlChange, Fleet, Influence, Planet, Research, Structure, Wallet
from campaign.rules.control import Stake, clan_totals, points_to_take
from campaign.selectors.influence import stakes_by_planet
from campaign.selectors.links import link_pairs
from campaign.selectors.modifiers import Effects
from campaign.selectors.structures import defence_by_planet, in_site_order
from campaign.selectors.victory import VictoryProgress
from clans.models import Clan
from clans.selectors.clans import living_clans
from clans.selectors.relations import relations as read_relations
from core.models import Season
from seasons.ai.temperaments import conduct


class Board:
    """Every list is in an order that does not depend on the database."""

    def __init__(self, season: Season) -> None:
        self.season, self.rules = season, season.rules
        self.relations = read_relations(season)

    @cached_property
    def effects(self) -> Effects:
        return Effects(self.season, self.relations)

    @cached_property
    def clans(self) -> dict[int, Clan]:
        return {clan.pk: clan for clan in sorted(living_clans(), key=lambda clan: clan.name_key)}

    @cached_property
    def planets(self) -> dict[int, Planet]:
        return {planet.pk: planet for planet in self.season.planets.order_by("number")}

    @cached_property
    def neighbours(self) -> dict[int, list[Planet]]:
        linked = defaultdict(list)
        for a, b in link_pairs(self.season):
            linked[a].append(self.planets[b])
            linked[b].append(self.planets[a])
        return linked

    @cached_property
    def structures(self) -> dict[int, list[Structure]]:
        by_planet = defaultdict(list)
        for structure in in_site_order(self.season.structures.all()):
            structure.planet = self.planets[structure.planet_id]
            by_planet[structure.planet_id].append(structure)
        return by_planet

    @cached_property
    def influence(self) -> dict[int, Counter[int]]:
        """Each clan's total, by planet."""
        stakes = stakes_by_planet(self.season)
        return {planet: clan_totals(stakes[planet]) for planet in self.planets}

    @cached_property
    def points(self) -> Counter[tuple[int, int]]:
        """AI players' real influence, by planet and player."""
        rows = Influence.objects.filter(season=self.season, player__is_ai=True, points__gt=0)
        return Counter(
            {(planet, player): held for planet, player, held in rows.values_list("planet", "player", "points")}
        )

    def read_again(self, planet: Planet) -> None:
        """After a trade, so that the next trader does not act on a race that is over."""
        rows = list(Influence.objects.filter(planet=planet))
        self.influence[planet.pk] = clan_totals(Stake(row.player_id, row.clan_id, row.total) for row in rows)
        for row in rows:
            self.points[planet.pk, row.player_id] = row.points

    @cached_property
    def artefacts(self) -> list[Planet]:
        return [planet for planet in self.planets.values() if planet.artefact]

    @cached_property
    def web(self) -> Web:
        return Web((planet, other.pk) for planet, others in self.neighbours.items() for other in others)

    @cached_property
    def fleets(self) -> dict[int, Counter[int]]:
        """Each clan's ships, by planet. AI clans add those they send, so that later ones can answer."""
        fleets: dict[int, Counter[int]] = defaultdict(Counter)
        in_orbit = Fleet.objects.filter(season=self.season).order_by("pk")
        for planet, clan, ships in in_orbit.values_list("planet_id", "clan_id", "ships"):
            fleets[planet][clan] += ships
        return fleets

    @cached_property
    def defence(self) -> Counter[int]:
        return Counter(defence_by_planet(self.season, effects=self.effects))

    @cached_property
    def research(self) -> dict[int, dict[str, str]]:
        """The status of each clan's queued, running and finished projects. A clan looks only at its own."""
        runs = self.season.research.filter(status__in=Research.STANDING)
        by_clan: dict[int, dict[str, str]] = defaultdict(dict)
        for clan, project, status in runs.values_list("clan_id", "project", "status"):
            by_clan[clan][project] = status
        return by_clan

    @cached_property
    def wallets(self) -> list[Wallet]:
        """Those of AI players. A clan looks only at its own, and keeps them up to date without saving them."""
        wallets = self.season.wallets.filter(player__is_ai=True).select_related("player")
        return sorted(wallets, key=lambda wallet: wallet.player.username_key)

    @cached_property
    def victory_progress(self) -> VictoryProgress:
        return VictoryProgress(self.season)

    @cached_property
    def runaway(self) -> int | None:
        """The clan that is ascending, or so far ahead that the others should turn on it."""
        victory_progress, limits = self.victory_progress, conduct()
        if victory_progress.ascent:
            return victory_progress.ascent.clan_id
        (leader, most), (_, second), *_ = [*victory_progress.planets.most_common(2), (None, 0), (None, 0)]
        share = most / (victory_progress.domination.needed if victory_progress.domination else len(self.planets))
        far_ahead = share >= limits.runaway_share and most >= second * limits.runaway_ratio
        return leader if far_ahead or (share >= limits.alarming_share and most > second) else None

    @cached_property
    def sheltered(self) -> set[int]:
        """The first planets of people's clans, for some turns after they were won."""
        gains = ControlChange.objects.filter(season=self.season, clan__temperament="")
        firsts = gains.values("clan").annotate(first=Min("pk")).values("first")
        recent = ControlChange.objects.filter(pk__in=firsts, turn__gt=self.season.turn - conduct().truce_turns)
        won = recent.values_list("planet_id", "clan_id")
        return {planet for planet, clan in won if self.planets[planet].clan_id == clan}

    def envy(self, clan_id: int) -> float:
        """How much a clan's size draws attacks. A young season's clans curb the large; later they prey on the small."""
        held, limits = self.victory_progress.planets, conduct()
        size = max(1, held[clan_id]) * len(held) / max(1, held.total())
        young = self.season.turn < self.rules.victory.domination.falls_from_turn
        return size ** (limits.early_envy if young else limits.late_envy)

    def is_newcomer(self, clan_id: int) -> bool:
        """A people's clan that has nothing yet but a sheltered planet."""
        people = clan_id in self.clans and not self.clans[clan_id].is_ai
        return people and all(planet.pk in self.sheltered for planet in self.planets_of(clan_id))

    def planets_of(self, clan_id: int) -> list[Planet]:
        return self._planets_by_clan[clan_id]

    def in_order(self, planet_ids: Iterable[int]) -> list[Planet]:
        return sorted((self.planets[pk] for pk in planet_ids), key=lambda planet: planet.number)

    def footholds(self, clan_id: int) -> list[Planet]:
        """The planets where the clan has any influence."""
        return self.in_order(planet for planet, totals in self.influence.items() if clan_id in totals)

    def points_to_take(self, planet: Planet, clan_id: int) -> int:
        return points_to_take(self.influence[planet.pk], clan_id, militia=planet.militia(self.rules))

    def rivals(self, planet: Planet) -> list[int]:
        """The two clans with most influence, if one battle could change their order. Otherwise none."""
        ranked = sorted(self.influence[planet.pk].items(), key=lambda item: (-item[1], item[0]))[:2]
        close = len(ranked) == 2 and ranked[0][1] - ranked[1][1] <= conduct().safe_lead
        return [clan for clan, _total in ranked] if close else []

    def is_contested(self, planet: Planet) -> bool:
        return bool(self.rivals(planet))

    def lead(self, planet: Planet, clan_id: int) -> int:
        """How far the clan is ahead of the militia and of every rival; negative if it is behind."""
        totals = self.influence[planet.pk]
        rivals = (total for clan, total in totals.items() if clan != clan_id)
        return totals[clan_id] - max([planet.militia(self.rules), *rivals])

    @cached_property
    def _planets_by_clan(self) -> dict[int | None, list[Planet]]:
        by_clan = defaultdict(list)
        for planet in self.planets.values():
            by_clan[planet.clan_id].append(planet)
        return by_clan
