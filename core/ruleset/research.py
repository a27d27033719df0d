"""Research projects and commanders' perks: the two sources of modifiers that players choose."""

from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Self

from pydantic import Field, StrictBool, model_validator

from core.ruleset.matches import CAMPAIGN_QUANTITIES, Advantage
from core.ruleset.mistakes import Mistake, gettext_noop
from core.ruleset.modifiers import Modifier
from core.ruleset.values import Count, Key, Percent, Positive, Section, Text


class Project(Section):
    name: Text
    description: Text
    credits: Count
    ships: Count = 0
    minutes: Positive
    lasts_minutes: Positive | None = None
    requires: tuple[Key, ...] = ()
    requires_planets: Count = 0
    requires_structure: Key | None = None
    modifiers: tuple[Modifier, ...] = ()
    advantage: Advantage = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.modifiers or self.advantage):
            raise Mistake(gettext_noop("a project needs `modifiers` or an `advantage`"))
        return self

    @property
    def campaign_modifiers(self) -> tuple[Modifier, ...]:
        return tuple(modifier for modifier in self.modifiers if modifier.quantity in CAMPAIGN_QUANTITIES)


class ResearchRules(Section):
    enabled: StrictBool = True
    running_refund_percent: Percent
    time_percent: Annotated[Positive, Field(le=100_000)]
    projects: dict[Key, Project]

    @model_validator(mode="after")
    def _prerequisites_exist_and_form_no_circle(self) -> Self:
        for key, project in self.projects.items():
            for needed in project.requires:
                if needed not in self.projects:
                    raise Mistake(
                        gettext_noop("project `%(key)s` requires `%(needed)s`, which is not a project"),
                        key=key,
                        needed=needed,
                    )
        try:
            TopologicalSorter({key: project.requires for key, project in self.projects.items()}).prepare()
        except CycleError as error:
            circle = " → ".join(f"`{key}`" for key in reversed(error.args[1]))
            raise Mistake(gettext_noop("the prerequisites are circular: %(circle)s"), circle=circle) from None
        return self

    def seconds(self, minutes: int) -> int:
        """A project's listed minutes at this ruleset's pace."""
        return max(1, minutes * 60 * self.time_percent // 100)


class Perk(Section):
    name: Text
    description: Text
    rank: Positive = 1
    modifiers: Annotated[tuple[Modifier, ...], Field(min_length=1)]
