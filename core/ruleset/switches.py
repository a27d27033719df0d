"""The parts of the game that a season can do without, and what goes with its structures."""

from typing import Literal, get_args

from pydantic import StrictBool

from core.ruleset.modifiers import Modifier, Quantity
from core.ruleset.research import Project
from core.ruleset.values import Section

Switch = Literal["market", "research", "structures", "treaties", "chickens"]
SWITCHES: tuple[Switch, ...] = get_args(Switch)

_OF_STRUCTURES: frozenset[Quantity] = frozenset(
    (
        "mine_income",
        "build_price",
        "repair_price",
        "structure_health",
        "defence",
        "tower_damage",
        "tower_range",
        "tower_speed_bonus",
        "tower_critical_chance",
    )
)


class TreatyRules(Section):
    enabled: StrictBool = True


class Infestation(Section):
    enabled: StrictBool = True


def without_structures(modifiers: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    return tuple(modifier for modifier in modifiers if modifier.quantity not in _OF_STRUCTURES)


def projects_without_structures(projects: dict[str, Project]) -> dict[str, Project]:
    """The projects that still do something. The others are no prerequisites any more."""
    useful = {
        key: project
        for key, project in projects.items()
        if without_structures(project.modifiers) or not project.modifiers
    }
    return {
        key: project.model_copy(
            update={
                "modifiers": without_structures(project.modifiers),
                "requires": tuple(needed for needed in project.requires if needed in useful),
                "requires_structure": None,
            }
        )
        for key, project in useful.items()
    }
