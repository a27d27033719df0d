"""What an AI clan spends its credits on: it buys the best value, and saves up if that is too dear."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from campaign.models import Planet, Research, Structure
from campaign.selectors.research import Laboratory
from campaign.selectors.works import Works
from campaign.services.research import queue_research
from campaign.services.structures import build_structure, repair_structure, upgrade_structure
from core.models import Season
from core.refusals import refusal_of
from core.ruleset.structures import Kind, StructureType
from planetwars.ai.council import Council
from planetwars.ai.temperaments import conduct

_FORTIFICATIONS = (Kind.DEFENCES, Kind.TOWER)
_NAVAL = (Kind.SHIP_FACTORY, Kind.FLEET_COMMAND, Kind.JUMP_GATE)


@dataclass(frozen=True)
class Wish:
    """`value` is appetite for each credit of the list price. Only the chosen wish has its true price worked out."""

    value: float
    price: Callable[[], int]
    service: Callable[..., object]
    arguments: dict[str, Any]
    planet: Planet | None = None
    payer_id: int | None = None


def spend_credits(council: Council) -> None:
    works = list(_Builder(council).wishes())
    best_value = max((wish.value for wish in works), default=0)
    wishes = sorted([*works, *_research(council, best_value)], key=lambda wish: -wish.value)
    granted: list[Wish] = []
    for wish in wishes:
        if any(_clash(wish, other) for other in granted):
            continue
        if not _grant(council, wish):
            return
        granted.append(wish)
        if len(granted) == conduct().works_a_turn:
            return


def _clash(wish: Wish, other: Wish) -> bool:
    """The two may want the same site or queue, or the same technology."""
    type_key = wish.arguments.get("type_key")
    return wish.planet == other.planet or (type_key not in (None, Kind.MINE) and type_key in other.arguments.values())


def _grant(council: Council, wish: Wish) -> bool:
    """A holder pays for their own planet if they can. Otherwise the clan pools its credits in the treasury."""
    price, wallet = wish.price(), council.wallet_of(wish.payer_id)
    if wallet and wallet.credits >= price:
        wallet.credits -= price
        return council.attempt(wish.service, player=wallet.player, **wish.arguments)
    if council.officer is None or not council.fill_treasury(price):
        return False
    council.treasury -= price
    source = {"from_treasury": True} if wish.planet else {}
    return council.attempt(wish.service, player=council.officer, **wish.arguments, **source)


def _research(council: Council, rival_value: float) -> Iterator[Wish]:
    """The cheapest project that is open, once the laboratory is idle. One that wears off counts as dearer.

    Prerequisites cost queries, so they are looked at only if the project could beat `rival_value`.
    """
    if council.officer is None or not council.planets:
        return
    standing, season = council.board.research[council.clan.pk], council.season
    if any(status in Research.PENDING for status in standing.values()):
        return
    laboratory, officers_wallet = Laboratory(season, council.officer), council.wallet_of(council.officer.pk)
    ships, appetite = officers_wallet.ships if officers_wallet else 0, council.temperament.appetite["research"]
    open_projects = [
        (project.credits * (3 if project.lasts_minutes else 1), key, project)
        for key, project in season.rules.research.projects.items()
        if key not in standing and project.ships <= ships and set(project.requires) <= standing.keys()
        if project.lasts_minutes is None or _spans_turns(season, project.lasts_minutes)
    ]
    if min((weight for weight, _, _ in open_projects), default=0) * rival_value > appetite:
        return
    cheapest_first = sorted(open_projects, key=lambda entry: entry[:2])
    possible = (entry for entry in cheapest_first if not refusal_of(laboratory.require_prerequisites, entry[2]))
    if choice := next(possible, None):
        weight, key, project = choice
        yield Wish(appetite / max(1, weight), lambda: project.credits, queue_research, {"project": key})


def _spans_turns(season: Season, minutes: int) -> bool:
    """Whether an effect that lasts so long would see several turns."""
    turns = season.upcoming_turns(4)
    return bool(turns) and (turns[-1] - turns[0]).total_seconds() <= season.rules.research.seconds(minutes)


class _Builder:
    def __init__(self, council: Council) -> None:
        self.council, self.board, self.types = council, council.board, council.board.rules.structure_types
        standing = [structure for planet in council.planets for structure in self.board.structures[planet.pk]]
        self.kinds = Counter(structure.kind for structure in standing if structure.working)
        self.technologies = {structure.type for structure in standing if structure.kind == Kind.TECHNOLOGY}

    def wishes(self) -> Iterator[Wish]:
        for planet in self.council.planets:
            if planet.battle_id is None and (owner := self.council.wallet_of(planet.owner_id)):
                yield from self._wishes_on(planet, Works(owner.player, planet, self.board.effects))

    def _wishes_on(self, planet: Planet, works: Works) -> Iterator[Wish]:
        structures = self.board.structures[planet.pk]
        exposed = not all(self.council.is_friend(other.clan_id) for other in self.board.neighbours[planet.pk])
        for structure in structures:
            if structure.captor_id is None and (wish := self._improvement(structure, works, exposed)):
                yield wish
        built = Counter(structure.kind for structure in structures)
        has_site = sum(structure.site is not None for structure in structures) < len(planet.map_document["sites"])
        for type_ in self._catalogue:
            if built[type_.kind] < type_.limit and (has_site or not type_.needs_site):
                arguments = {"planet": planet, "type_key": type_.key}
                if wish := self._purchase(works, type_, 1, exposed, build_structure, arguments):
                    yield wish

    def _improvement(self, structure: Structure, works: Works, exposed: bool) -> Wish | None:
        type_, arguments = self.types[structure.type], {"structure": structure}
        if structure.working and structure.level < len(type_.levels):
            return self._purchase(works, type_, structure.level + 1, exposed, upgrade_structure, arguments)
        if structure.health_percent == Structure.INTACT or not (appetite := self._appetite(type_.kind, exposed)):
            return None
        # A ruin does nothing, and a ruined wormhole also stops the mine and cuts the planet off.
        urgency = 1 if structure.working else 20 if type_.kind == Kind.WORMHOLE else 2
        value = appetite * urgency / max(1, type_.level(structure.level).price)
        planet = structure.planet
        return Wish(
            value, lambda: works.repair_price(structure).value, repair_structure, arguments, planet, planet.owner_id
        )

    def _purchase(
        self,
        works: Works,
        type_: StructureType,
        level: int,
        exposed: bool,
        service: Callable[..., object],
        arguments: dict[str, Any],
    ) -> Wish | None:
        value = self._appetite(type_.kind, exposed) / max(1, type_.level(level).price)
        planet = works.planet
        wish = Wish(value, lambda: works.build_price(type_, level).value, service, arguments, planet, planet.owner_id)
        return wish if value else None

    def _appetite(self, kind: Kind, exposed: bool) -> float:
        """Forts belong on the frontier, and the rest behind it. Each further naval structure is wanted less."""
        appetite = self.council.temperament.appetite.get(kind, 0)
        if kind in _FORTIFICATIONS:
            return appetite * exposed
        return appetite / (1 + self.kinds[kind] * (kind in _NAVAL)) / (1.2 if exposed else 1)

    @cached_property
    def _catalogue(self) -> list[StructureType]:
        """One type of each kind: the next technology, lower tiers first, and whichever tower is in fashion."""
        units = self.board.rules.battle.units
        buildable = [type_ for _, type_ in sorted(self.types.items()) if type_.buildable]
        labs = [type_ for type_ in buildable if type_.unit and type_.key not in self.technologies]
        labs.sort(key=lambda lab: (units[lab.unit or ""].tier, lab.level(1).price))
        towers = [type_ for type_ in buildable if type_.tower]
        self.council.chance.shuffle(towers)
        return [*(type_ for type_ in buildable if not type_.unit and not type_.tower), *labs[:1], *towers[:1]]
