"""What a player could do at a planet: each action with its price, or with the rule's reason against it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from campaign.models import Structure
from campaign.selectors.building import BuildChecks
from campaign.selectors.planet_details import PlanetDetails
from campaign.selectors.ships import ShipChecks
from clans.models import Clan, Player
from core.actions.refusals import Refusal, refusal_of
from core.ruleset.modifiers import Breakdown
from core.ruleset.structures import StructureType

ActionName = Literal["send", "schedule", "bomb", "engage", "build", "upgrade", "repair", "clear"]


@dataclass(frozen=True)
class Option:
    action: ActionName
    refusal: Refusal | None
    price: Breakdown | None = None
    ships: int | None = None
    clan: Clan | None = None
    type: StructureType | None = None
    structure: Structure | None = None


class Options:
    """Asks the checks that the services ask, so a button is enabled exactly when its action would pass."""

    def __init__(self, player: Player, planet_details: PlanetDetails, from_treasury: bool | None = None) -> None:
        self.player, self.planet_details, self.planet = player, planet_details, planet_details.planet
        self.from_treasury = from_treasury
        self.ship_checks = ShipChecks(planet_details.season, player)
        self.ship_checks.relations, self.ship_checks.effects = planet_details.relations, planet_details.effects
        self.build_checks = BuildChecks(player, planet_details.planet, planet_details.effects)

    @cached_property
    def most_ships(self) -> int:
        return self.ship_checks.most_ships(self.planet)

    @cached_property
    def send(self) -> Option:
        return Option("send", refusal_of(self.ship_checks.check_send, self.planet, 1), ships=self.most_ships)

    @cached_property
    def schedule(self) -> Option:
        return Option("schedule", refusal_of(self.ship_checks.check_schedule, self.planet, 1), ships=self.most_ships)

    @cached_property
    def bomb(self) -> Option:
        return Option(
            "bomb",
            refusal_of(self.ship_checks.check_bomb, self.planet),
            ships=self.ship_checks.bombing_cost(self.planet),
        )

    @cached_property
    def engagements(self) -> list[Option]:
        """One for each other clan that has ships there."""
        fleets = self.planet_details.fleets
        ships: Counter[Clan] = Counter()
        for fleet in fleets:
            if fleet.clan and fleet.clan_id != self.player.clan_id:
                ships[fleet.clan] += fleet.ships
        return [
            Option(
                "engage",
                refusal_of(self.ship_checks.check_engage, self.planet, clan.pk, fleets),
                ships=count,
                clan=clan,
            )
            for clan, count in ships.items()
        ]

    @cached_property
    def builds(self) -> list[Option]:
        return [
            Option(
                "build",
                refusal_of(self.build_checks.check_build, type_.key, None, self.from_treasury),
                price=self.build_checks.build_price(type_),
                type=type_,
            )
            for type_ in self.build_checks.rules.structure_types.values()
            if type_.buildable
        ]

    def for_structure(self, structure: Structure) -> list[Option]:
        """Only what could ever apply to it: no repair of what is whole, no upgrade past the top."""
        build_checks, type_ = self.build_checks, structure.type_in(self.build_checks.rules)
        options = []
        if structure.health_percent < Structure.INTACT:
            refusal = refusal_of(build_checks.check_repair, structure, self.from_treasury)
            options.append(Option("repair", refusal, build_checks.repair_price(structure), structure=structure))
        if structure.level < len(type_.levels):
            refusal = refusal_of(build_checks.check_upgrade, structure, self.from_treasury)
            price = build_checks.build_price(type_, structure.level + 1)
            options.append(Option("upgrade", refusal, price, structure=structure))
        if structure.clearable:
            options.append(Option("clear", refusal_of(build_checks.check_clear, structure), structure=structure))
        return options

    def everything(self) -> list[Option]:
        if not self.build_checks.rules.structures.enabled:
            return [self.send, self.schedule, *self.engagements]
        upkeep = [option for structure in self.planet_details.structures for option in self.for_structure(structure)]
        return [self.send, self.schedule, self.bomb, *self.engagements, *upkeep, *self.builds]
