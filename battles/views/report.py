"""A finished battle's report: what each player got, and what became of the planet's structures."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from battles.engine import Outcome, StructureOutcome
from battles.models import Battle, Seat
from battles.selectors.reports import influence_lines, reward_notes
from battles.views.teams import Commander
from battles.views.words import END_REASONS
from campaign.models import Structure
from core.ruleset.structures import StructureType, technology_key


@dataclass(frozen=True)
class Fate:
    type: StructureType
    words: str
    tone: str = ""


def report_of(battle: Battle, seats: list[Seat], commanders: list[Commander]) -> dict[str, Any]:
    rewards = (
        []
        if battle.is_practice
        else [(seat, influence_lines(battle, seat), reward_notes(battle, seat)) for seat in seats]
    )
    if battle.refereed:
        destroyed = Structure.objects.filter(pk__in=battle.outcome["destroyed"]).values_list("type", flat=True)
        fates = [Fate(battle.rules.structure_types[key], _("Destroyed"), "bad") for key in destroyed]
        return {"rewards": rewards, "fates": fates}
    outcome = Outcome.model_validate(battle.outcome)
    return {
        "rewards": rewards,
        "reason": END_REASONS[outcome.reason],
        "fates": _fates(battle, outcome, commanders),
        "tallies": sorted(zip(commanders, outcome.commanders, strict=True), key=lambda pair: pair[0].side),
    }


def _fates(battle: Battle, outcome: Outcome, commanders: list[Commander]) -> list[Fate]:
    setup, types = battle.setup, battle.rules.structure_types
    fates = []
    structures = {structure.id: structure for structure in setup.structures}
    for result in outcome.structures:
        before = structures[result.id]
        type_ = types[technology_key(before.unit) if before.unit else before.kind]
        opening_health = result.full_health if before.health is None else before.health
        fates.append(Fate(type_, *_structure_fate(result, opening_health, commanders)))
    towers = {type_.tower: type_ for type_ in types.values() if type_.tower}
    kinds = {tower.id: tower.kind for tower in setup.towers}
    for tower in outcome.towers:
        words = _("Kills: %(kills)s, experience: +%(experience)s")
        fates.append(
            Fate(towers[kinds[tower.id]], words % {"kills": tower.kills, "experience": tower.experience_gained})
        )
    return fates


def _structure_fate(result: StructureOutcome, opening_health: int, commanders: list[Commander]) -> tuple[str, str]:
    if result.destroyed_by is not None:
        return _("Destroyed by %(name)s") % {"name": commanders[result.destroyed_by].name}, "bad"
    if result.captured_by is not None:
        words = _("Retaken by %(name)s") if result.retaken else _("Captured by %(name)s")
        return words % {"name": commanders[result.captured_by].name}, "accent"
    if result.health < opening_health:
        return _("Damaged: %(left)s of %(full)s health") % {"left": result.health, "full": result.full_health}, "warn"
    return (_("Untouched"), "good") if result.health else (_("Already in ruins"), "")
