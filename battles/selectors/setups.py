"""From the campaign's planets, clans and players to a battle's set-up."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from battles.engine import CommanderSetup, Doctrine, Setup, Side, StructureSetup, TowerSetup
from campaign.battle_plans.plan import NO_PLAN, BattlePlan
from campaign.battle_plans.selectors import PlansInForce
from campaign.models import Planet, Structure
from campaign.selectors.modifiers import Effects, deity_experience_by_clan
from campaign.selectors.planet_details import PlanetDetails
from campaign.selectors.structures import in_site_order
from campaign.selectors.technology import Technologies
from clans.models import Player
from clans.relations import Relations
from clans.selectors.relations import relations as read_relations
from core.models import Season
from core.ruleset.maps import Site
from core.ruleset.modifiers import Effect, Modifier, modified

_COMMANDERS_QUANTITIES = (
    "unit_damage",
    "unit_health",
    "unit_cost",
    "capture_multiplier",
    "starting_gold",
    "starting_income",
    "kill_reward",
)


def doctrine_of(player: Player) -> Doctrine:
    return Doctrine.model_validate(
        {"style": player.doctrine_style, "raids": player.doctrine_raids, "keeps": player.doctrine_keeps}
    )


def with_plan(commander: CommanderSetup, plan: BattlePlan) -> CommanderSetup:
    if not plan:
        return commander
    return commander.model_copy(update={"doctrine": commander.doctrine.model_copy(update=plan.choices)})


class SetupBuilder:
    """Treaties, research and technologies, read once for any number of set-ups.

    In a set-up, a structure's or tower's id is the index of its site.
    """

    def __init__(self, season: Season) -> None:
        self.season, self.rules = season, season.rules
        self.plans = PlansInForce(season)

    @classmethod
    def beside(cls, planet_details: PlanetDetails) -> "SetupBuilder":
        """With what a planet's page has read already."""
        builder = cls(planet_details.season)
        builder.relations, builder.effects = planet_details.relations, planet_details.effects
        builder.technologies = planet_details.technologies
        return builder

    @cached_property
    def relations(self) -> Relations:
        return read_relations(self.season)

    @cached_property
    def effects(self) -> Effects:
        return Effects(self.season, self.relations)

    @cached_property
    def devotion(self) -> dict[int | None, dict[str, int]]:
        return deity_experience_by_clan(self.season)

    @cached_property
    def technologies(self) -> Technologies:
        return Technologies(self.season, self.relations)

    def commander(self, player: Player, side: Side) -> CommanderSetup:
        return CommanderSetup(
            side=side,
            units=self.technologies.unlocked_units(player.clan_id),
            modifiers=for_commanders(self.effects.of_player(player)),
            doctrine=doctrine_of(player),
            player=player.pk,
            clan=player.clan_id,
            spared_clans=tuple(sorted(self.relations.partners(player.clan_id))),
            may_keep=player.clan_id is not None,
        )

    def militia(self, clan_id: int | None, side: Side = "defender") -> CommanderSetup:
        return CommanderSetup(
            side=side,
            units=self.technologies.unlocked_units(clan_id),
            modifiers=for_commanders(self.effects.of_clan(clan_id)),
            clan=clan_id,
            may_keep=False,
        )

    def garrison(self, planet: Planet) -> CommanderSetup:
        """Whoever defends when no player does: the owner's commander, or on a neutral planet the militia."""
        if planet.owner is None or planet.owner.clan_id != planet.clan_id:
            return self.militia(planet.clan_id)
        return self.commander(planet.owner, "defender").model_copy(update={"player": None, "may_keep": False})

    def planned_setup(self, planet: Planet, commanders: Sequence[CommanderSetup]) -> Setup:
        """`setup` with the battle plans that hold there. They are secret, so practice never gets them."""
        setup = self.setup(planet, commanders)
        planned = tuple(with_plan(commander, self._plan_of(commander, planet)) for commander in setup.commanders)
        return setup.model_copy(update={"commanders": planned})

    def _plan_of(self, commander: CommanderSetup, planet: Planet) -> BattlePlan:
        if commander.side == "defender" and commander.clan == planet.clan_id:
            return self.plans.of_garrison(planet)
        if commander.side == "attacker" and commander.player:
            return self.plans.of_attacker(planet, commander.player, commander.clan)
        return NO_PLAN

    def setup(self, planet: Planet, commanders: Sequence[CommanderSetup], *, chickens: bool = False) -> Setup:
        """Without defenders among `commanders`, the garrison defends, or `chickens`, as on any infested planet."""
        undefended = all(commander.side == "attacker" for commander in commanders)
        chickens = undefended and (chickens or planet.chickens)
        if undefended and not chickens:
            commanders = [*commanders, *[self.garrison(planet)] * len(commanders)]
        planet_map = planet.map
        structures, towers = [], []
        for structure in in_site_order(planet.structures.all()):
            if structure.site is None or not self.rules.structures.enabled:
                continue
            site, tower = planet_map.sites[structure.site], structure.type_in(self.rules).tower
            if tower and structure.working:
                towers.append(self._tower(structure, structure.site, site, tower))
            elif structure.kind in self.rules.battle.structures:
                structures.append(self._structure(structure, structure.site, site))
        return Setup(
            lanes=planet_map.lanes,
            length=planet_map.length,
            commanders=tuple(commanders),
            structures=tuple(structures),
            towers=tuple(towers),
            chickens=chickens,
        )

    def _structure(self, structure: Structure, number: int, site: Site) -> StructureSetup:
        holder = structure.holding_clan_id
        listed = self.rules.battle.structures[structure.kind].health
        modifiers = [effect.modifier for effect in self.effects.of_clan(holder)]
        full = max(1, modified(listed, modifiers, "structure_health", structure.type))
        return StructureSetup(
            id=number,
            kind=structure.kind,
            site=site,
            health=max(1, full * structure.health_percent // Structure.INTACT) if structure.working else 0,
            full_health=full,
            level=structure.level,
            holder=holder,
            builder=structure.builder_clan_id,
            unit=structure.type_in(self.rules).unit,
        )

    def _tower(self, structure: Structure, number: int, site: Site, kind: str) -> TowerSetup:
        holder = structure.holding_clan_id
        modifiers = (effect.modifier for effect in self.effects.of_clan(holder))
        return TowerSetup(
            id=number,
            kind=kind,
            site=site,
            experience=structure.experience,
            boons=self.rules.battle.earned_boons(self.devotion[holder]),
            modifiers=tuple(modifier for modifier in modifiers if modifier.quantity.startswith("tower_")),
        )


def for_commanders(effects: Iterable[Effect]) -> tuple[Modifier, ...]:
    return tuple(effect.modifier for effect in effects if effect.modifier.quantity in _COMMANDERS_QUANTITIES)
