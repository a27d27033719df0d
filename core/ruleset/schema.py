"""The whole ruleset, and the checks that span its parts."""

from functools import cached_property
from typing import Literal, Self

from pydantic import ValidationInfo, field_validator, model_validator

from core.ruleset.battle import BattleRules
from core.ruleset.campaign import (
    AutohostRules,
    ClanRules,
    GalaxyRules,
    InfluenceRules,
    MarketRules,
    PlayerRules,
    ShipRules,
    StartRules,
    VictoryRules,
)
from core.ruleset.guests import GuestRules
from core.ruleset.matches import MatchRules
from core.ruleset.mistakes import Mistake, gettext_noop
from core.ruleset.research import Perk, Project, ResearchRules
from core.ruleset.structures import BuildingRules, Kind, Structures, StructureType, structure_types
from core.ruleset.switches import (
    SWITCHES,
    Infestation,
    Switch,
    TreatyRules,
    projects_without_structures,
    without_structures,
)
from core.ruleset.values import Key, Section


class Ruleset(Section):
    format: Literal[1]
    start: StartRules
    guests: GuestRules
    galaxy: GalaxyRules
    players: PlayerRules
    clans: ClanRules
    influence: InfluenceRules
    market: MarketRules
    treaties: TreatyRules = TreatyRules()
    chickens: Infestation = Infestation()
    ships: ShipRules
    autohost: AutohostRules
    matches: MatchRules = MatchRules()
    victory: VictoryRules
    building: BuildingRules
    structures: Structures
    research: ResearchRules
    perks: dict[Key, Perk]
    battle: BattleRules

    @field_validator("victory")
    @classmethod
    def _no_ascension_without_artefacts(cls, victory: VictoryRules, so_far: ValidationInfo) -> VictoryRules:
        if "galaxy" in so_far.data and not so_far.data["galaxy"].artefacts:
            return victory.model_copy(update={"ascension": victory.ascension.model_copy(update={"enabled": False})})
        return victory

    @property
    def fought_elsewhere(self) -> bool:
        """Battles are matches in another game, so pages leave out what only the lane battle uses."""
        return self.autohost.referee

    @property
    def players_line_up(self) -> bool:
        """Players sign up for each match, so there is no battle room."""
        return self.fought_elsewhere and self.matches.line_ups == "players"

    @property
    def players_report(self) -> bool:
        return self.fought_elsewhere and self.matches.reports == "players"

    @cached_property
    def switches(self) -> dict[Switch, bool]:
        """Which parts of the game are on. Pages leave out the others."""
        return {switch: getattr(self, switch).enabled for switch in SWITCHES}

    @property
    def uses_credits(self) -> bool:
        """Whether credits buy or win anything. If not, pages leave them out."""
        return any(
            part.enabled for part in (self.market, self.research, self.structures, self.treaties, self.victory.wealth)
        )

    @property
    def has_charters(self) -> bool:
        """A season that has switched off all else that credits buy has no use for them here either."""
        return bool(self.ships.charter_price) and self.uses_credits

    @cached_property
    def research_in_play(self) -> ResearchRules:
        """`research`, with only the projects that the switches leave."""
        projects = self.research.projects if self.research.enabled else {}
        if not self.structures.enabled:
            projects = projects_without_structures(projects)
        if self.fought_elsewhere:
            projects = {key: it if key in self.lane_projects else self._for_matches(it) for key, it in projects.items()}
        return self.research.model_copy(update={"projects": projects})

    @cached_property
    def lane_projects(self) -> frozenset[str]:
        """In a season of matches, those that serve only the lane battle. Pages and AI clans leave them out."""
        projects = self.research.projects.items() if self.fought_elsewhere else ()
        return frozenset(key for key, project in projects if not (project.advantage or project.campaign_modifiers))

    def _for_matches(self, project: Project) -> Project:
        offered = {name for type_ in self.offered_structures for name in (type_.key, type_.kind)}
        needed = project.requires_structure
        return project.model_copy(
            update={
                "modifiers": project.campaign_modifiers,
                "requires": tuple(key for key in project.requires if key not in self.lane_projects),
                "requires_structure": needed if needed in offered else None,
            }
        )

    @cached_property
    def offered_structures(self) -> list[StructureType]:
        """What pages and AI clans know. In a season of matches, a tower or lab needs an advantage for that."""
        types = self.structure_types.values()
        return [it for it in types if it.advantage or not (self.fought_elsewhere and (it.unit or it.tower))]

    @property
    def minutes_to_play(self) -> int:
        """From a match's start. With teams from the room and a referee's report, everybody is there already."""
        by_players = self.players_line_up or self.players_report
        return self.matches.play_minutes if by_players else self.autohost.referee_deadline_minutes

    @cached_property
    def perks_in_play(self) -> dict[str, Perk]:
        return {
            key: perk
            for key, perk in self.perks.items()
            if self.structures.enabled or without_structures(perk.modifiers)
        }

    @cached_property
    def structure_types(self) -> dict[str, StructureType]:
        return structure_types(self.structures, self.building, self.battle)

    @cached_property
    def technologies(self) -> tuple[str, ...]:
        """The units that need a technology building. Without structures, none does."""
        return tuple(type_.unit for type_ in self.offered_structures if type_.unit and self.structures.enabled)

    @model_validator(mode="after")
    def _names_refer_to_something(self) -> Self:
        structures = {*self.structure_types, *Kind}
        for key, project in self.research.projects.items():
            if project.requires_structure and project.requires_structure not in structures:
                raise Mistake(
                    gettext_noop("project `%(key)s` requires `%(needed)s`, which is not a structure"),
                    key=key,
                    needed=project.requires_structure,
                )
        targets = {*self.structure_types, *self.battle.units, *self.battle.towers}
        for sentence, granters in (
            (
                gettext_noop("project `%(key)s` modifies `%(target)s`, which is no structure, unit or tower"),
                self.research.projects,
            ),
            (gettext_noop("perk `%(key)s` modifies `%(target)s`, which is no structure, unit or tower"), self.perks),
        ):
            for key, granter in granters.items():
                for target in (target for modifier in granter.modifiers for target in modifier.targets):
                    if target not in targets:
                        raise Mistake(sentence, key=key, target=target)
        return self
