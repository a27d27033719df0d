"""What an AI clan spends its credits on: it buys the best value, and saves up if that is too dear."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from campaign.charters.services import charter_ship
from campaign.models import Planet, Research, Structure
from campaign.selectors.building import BuildChecks
from campaign.selectors.research import ResearchChecks
from campaign.services.research import queue_research
from campaign.services.structures import build_structure, clear_site, repair_structure, upgrade_structure
from core.actions.refusals import refusal_of
from core.models import Season
from core.ruleset.structures import Kind, StructureType
from seasons.ai.ai_clan import AiClan
from seasons.ai.temperaments import conduct

_FORTIFICATIONS = (Kind.DEFENCES, Kind.TOWER)
_NAVAL = (Kind.SHIP_FACTORY, Kind.FLEET_COMMAND, Kind.JUMP_GATE)


@dataclass(frozen=True)
class Purchase:
    """`value` is appetite for each credit of the list price. Only the chosen purchase has its true price worked out."""

    value: float
    price: Callable[[], int]
    service: Callable[..., object]
    arguments: dict[str, Any]
    planet: Planet | None = None
    payer_id: int | None = None


def spend_credits(ai_clan: AiClan) -> None:
    building = []
    if ai_clan.season.rules.structures.enabled:
        builder = _Builder(ai_clan)
        builder.make_room()
        building = list(builder.purchases())
    best_value = max((purchase.value for purchase in building), default=0)
    purchases = sorted(
        [*building, *_research(ai_clan, best_value), *_charter(ai_clan)], key=lambda purchase: -purchase.value
    )
    granted: list[Purchase] = []
    for purchase in purchases:
        if any(_clash(purchase, other) for other in granted):
            continue
        if not _grant(ai_clan, purchase):
            return
        granted.append(purchase)
        if len(granted) == conduct().works_a_turn:
            return


def _clash(purchase: Purchase, other: Purchase) -> bool:
    """The two may want the same site, or the same technology."""
    type_key = purchase.arguments.get("type_key")
    return (purchase.planet is not None and purchase.planet == other.planet) or (
        type_key not in (None, Kind.MINE) and type_key in other.arguments.values()
    )


def _grant(ai_clan: AiClan, purchase: Purchase) -> bool:
    """A holder pays for their own planet if they can. Otherwise the clan pools its credits in the treasury."""
    price, wallet = purchase.price(), ai_clan.wallet_of(purchase.payer_id)
    if wallet and wallet.credits >= price:
        wallet.credits -= price
        return ai_clan.attempt(purchase.service, player=wallet.player, **purchase.arguments)
    if ai_clan.officer is None or not ai_clan.fill_treasury(price):
        return False
    ai_clan.treasury -= price
    source = {"from_treasury": True} if purchase.service is not queue_research else {}
    return ai_clan.attempt(purchase.service, player=ai_clan.officer, **purchase.arguments, **source)


def _research(ai_clan: AiClan, rival_value: float) -> Iterator[Purchase]:
    """The cheapest project that is open, once no project is running. One that wears off counts as dearer.

    Prerequisites cost queries, so they are looked at only if the project could beat `rival_value`.
    """
    if ai_clan.officer is None or not ai_clan.planets:
        return
    standing, season = ai_clan.board.research[ai_clan.clan.pk], ai_clan.season
    if any(status in Research.PENDING for status in standing.values()):
        return
    research_checks, officers_wallet = ResearchChecks(season, ai_clan.officer), ai_clan.wallet_of(ai_clan.officer.pk)
    ships, appetite = officers_wallet.ships if officers_wallet else 0, ai_clan.temperament.appetite["research"]
    open_projects = [
        (project.credits * (3 if project.lasts_minutes else 1), key, project)
        for key, project in season.rules.research_in_play.projects.items()
        if key not in season.rules.lane_projects
        if key not in standing and project.ships <= ships and set(project.requires) <= standing.keys()
        if project.lasts_minutes is None or _spans_turns(season, project.lasts_minutes)
    ]
    if min((weight for weight, _, _ in open_projects), default=0) * rival_value > appetite:
        return
    cheapest_first = sorted(open_projects, key=lambda entry: entry[:2])
    possible = (entry for entry in cheapest_first if not refusal_of(research_checks.require_prerequisites, entry[2]))
    if choice := next(possible, None):
        weight, key, project = choice
        yield Purchase(appetite / max(1, weight), lambda: project.credits, queue_research, {"project": key})


def _charter(ai_clan: AiClan) -> Iterator[Purchase]:
    """A ship for a hangar that the next battle will not fill: that of a player who can pay, or else the officer's."""
    rules = ai_clan.board.rules
    if not (rules.has_charters and ai_clan.planets):
        return
    price = rules.ships.price_of_charter(len(ai_clan.planets))
    with_room = [wallet for wallet in ai_clan.wallets if wallet.ships + wallet.ships_set_aside < rules.ships.hangar]
    able = [wallet for wallet in with_room if wallet.credits >= price or wallet.player == ai_clan.officer]
    if buyer := max(able, key=lambda wallet: wallet.credits, default=None):
        value = ai_clan.temperament.appetite["ships"] / price
        yield Purchase(value, lambda: price, charter_ship, {"price": price}, payer_id=buyer.player_id)


def _spans_turns(season: Season, minutes: int) -> bool:
    """Whether an effect that lasts so long would see several turns."""
    turns = season.upcoming_turns(4)
    return bool(turns) and (turns[-1] - turns[0]).total_seconds() <= season.rules.research.seconds(minutes)


class _Builder:
    def __init__(self, ai_clan: AiClan) -> None:
        self.ai_clan, self.board, self.types = ai_clan, ai_clan.board, ai_clan.board.rules.structure_types
        standing = [structure for planet in ai_clan.planets for structure in self.board.structures[planet.pk]]
        self.kinds = Counter(structure.kind for structure in standing if structure.working)
        self.technologies = Counter(structure.type for structure in standing if structure.kind == Kind.TECHNOLOGY)
        self.missing = set(self.board.rules.technologies) - {self.types[key].unit for key in self.technologies}
        self.short_of_sites = ai_clan.aspires and sum(map(self._room_for_labs, ai_clan.planets)) <= len(self.missing)
        self.gatekeepers = {it.holder_id for it in standing if it.kind == Kind.JUMP_GATE and it.working}
        self.needs_gate = bool(ai_clan.quest) and len(self.gatekeepers) < conduct().gates_for_a_quest
        self.standing = standing

    def make_room(self) -> None:
        """With no site for a lab or gate that it lacks, a clan that aspires clears a lab it has twice, or a tower."""
        for_lab = self.missing and self.ai_clan.aspires and not any(map(self._room_for_labs, self.ai_clan.planets))
        for_gate = self.needs_gate and not any(map(self._free_sites, self.ai_clan.planets))
        if not (for_lab or for_gate):
            return
        labs = (it for it in self.standing if self.technologies[it.type] > 1)
        towers = (it for it in self.standing if it.kind == Kind.TOWER and (for_gate or self._labs_allowed(it.planet)))
        for structure in [*labs, *towers]:
            owner = self.ai_clan.wallet_of(structure.planet.owner_id)
            if owner and self.ai_clan.attempt(clear_site, player=owner.player, structure=structure):
                self.board.structures[structure.planet_id].remove(structure)
                return

    def _labs_allowed(self, planet: Planet) -> int:
        labs = sum(structure.kind == Kind.TECHNOLOGY for structure in self.board.structures[planet.pk])
        return self.board.rules.building.max_labs - labs

    def _free_sites(self, planet: Planet) -> int:
        taken = sum(structure.site is not None for structure in self.board.structures[planet.pk])
        return len(planet.map_document["sites"]) - taken

    def _room_for_labs(self, planet: Planet) -> int:
        return min(self._free_sites(planet), self._labs_allowed(planet))

    def purchases(self) -> Iterator[Purchase]:
        for planet in self.ai_clan.planets:
            if planet.battle_id is None and (owner := self.ai_clan.wallet_of(planet.owner_id)):
                yield from self._purchases_on(planet, BuildChecks(owner.player, planet, self.board.effects))

    def _purchases_on(self, planet: Planet, build_checks: BuildChecks) -> Iterator[Purchase]:
        structures = self.board.structures[planet.pk]
        exposed = not all(self.ai_clan.is_friend(other.clan_id) for other in self.board.neighbours[planet.pk])
        for structure in structures:
            if structure.captor_id is None and (purchase := self._improvement(structure, build_checks, exposed)):
                yield purchase
        built = Counter(structure.kind for structure in structures)
        has_site, here = self._free_sites(planet) > 0, {structure.type for structure in structures}
        for type_ in self._catalogue:
            if (type_.unit and type_.key in here) or (
                type_.kind == Kind.JUMP_GATE and planet.owner_id in self.gatekeepers
            ):
                continue
            if built[type_.kind] < type_.limit and (has_site or not type_.needs_site):
                arguments = {"planet": planet, "type_key": type_.key}
                if purchase := self._purchase(build_checks, type_, 1, exposed, build_structure, arguments):
                    yield purchase

    def _improvement(self, structure: Structure, build_checks: BuildChecks, exposed: bool) -> Purchase | None:
        type_, arguments = self.types[structure.type], {"structure": structure}
        if structure.working and structure.level < len(type_.levels):
            return self._purchase(build_checks, type_, structure.level + 1, exposed, upgrade_structure, arguments)
        if structure.health_percent == Structure.INTACT or not (appetite := self._appetite(type_.kind, exposed)):
            return None
        # A ruin does nothing, and a ruined wormhole also stops the mine and cuts the planet off.
        urgency = 1 if structure.working else 20 if type_.kind == Kind.WORMHOLE else 2
        value = appetite * urgency / max(1, type_.level(structure.level).price)
        planet = structure.planet
        return Purchase(
            value,
            lambda: build_checks.repair_price(structure).value,
            repair_structure,
            arguments,
            planet,
            planet.owner_id,
        )

    def _purchase(
        self,
        build_checks: BuildChecks,
        type_: StructureType,
        level: int,
        exposed: bool,
        service: Callable[..., object],
        arguments: dict[str, Any],
    ) -> Purchase | None:
        value = self._appetite(type_.kind, exposed) / max(1, type_.level(level).price)
        planet = build_checks.planet
        purchase = Purchase(
            value, lambda: build_checks.build_price(type_, level).value, service, arguments, planet, planet.owner_id
        )
        return purchase if value else None

    def _appetite(self, kind: Kind, exposed: bool) -> float:
        """Forts belong on the frontier, and the rest behind it. Each further naval structure is wanted less."""
        appetite = self.ai_clan.temperament.appetite.get(kind, 0)
        if self.ai_clan.aspires and kind == Kind.TECHNOLOGY:
            appetite *= conduct().zeal if self.missing and self.ai_clan.nearly_there else 1
        elif self.needs_gate and kind == Kind.JUMP_GATE:
            return conduct().zeal ** 2  # Before most labs, which would leave it no site.
        elif self.short_of_sites and kind in (Kind.TOWER, *_NAVAL):
            return 0
        if kind in _FORTIFICATIONS:
            return appetite * exposed
        return appetite / (1 + self.kinds[kind] * (kind in _NAVAL)) / (1.2 if exposed else 1)

    @cached_property
    def _catalogue(self) -> list[StructureType]:
        """One type of each kind: the next technology, lower tiers first, and whichever tower is in fashion."""
        units = self.board.rules.battle.units
        buildable = [type_ for _, type_ in sorted(self.types.items()) if type_.buildable]
        if self.board.rules.fought_elsewhere:
            buildable = [type_ for type_ in buildable if type_ in self.board.rules.offered_structures]
        copies = 2 if self.ai_clan.aspires and not self.missing else 1  # A spare lab keeps an ascent alive.
        labs = [type_ for type_ in buildable if type_.unit and self.technologies[type_.key] < copies]
        labs.sort(key=lambda lab: (units[lab.unit or ""].tier, lab.level(1).price))
        towers = [type_ for type_ in buildable if type_.tower]
        self.ai_clan.chance.shuffle(towers)
        return [*(type_ for type_ in buildable if not type_.unit and not type_.tower), *labs[:1], *towers[:1]]
