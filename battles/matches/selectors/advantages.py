"""What a side's structures and research mean in the other game."""

from collections import Counter
from typing import Any

from django.db.models import Q
from django.utils.translation import get_language

from battles.matches.models import Match
from battles.models import Side
from campaign.models import Structure
from campaign.selectors.modifiers import Effects
from campaign.selectors.technology import Technologies
from core.models import Season
from core.ruleset.structures import Kind, technology_key
from core.ruleset.values import Text

# These help only those who defend their planet. Everything else helps its clan everywhere.
LOCAL = (Kind.DEFENCES, Kind.TOWER)


def find_advantages(season: Season, match: Match, side: str) -> list[dict[str, Any]]:
    """As they are now, in the form that the match keeps."""
    rules, clan = match.battle.rules, match.clan_of(side)
    held = Q(pk=None)
    if clan:
        held |= (Q(captor_clan=clan) | Q(captor_clan=None, planet__clan=clan)) & ~Q(kind__in=(*LOCAL, Kind.TECHNOLOGY))
    if side == Side.DEFENDER:
        held |= Q(planet=match.battle.planet_id, kind__in=LOCAL)
    working = Structure.objects.filter(held, season=season, health_percent__gt=0)
    structures = Counter(working.values_list("type", "level"))
    if clan:
        structures.update((technology_key(unit), 1) for unit in Technologies(season).available(clan))
    found = []
    # A match keeps its rules, so what a later change added means nothing in it.
    for (key, level), count in sorted(structures.items()):
        if rules.structures.enabled and (type_ := rules.structure_types.get(key)) and level <= len(type_.levels):
            found.append((key, type_.name_at(level), type_.advantage_at(level), count))
    for key in Effects(season).projects(clan) if clan else ():
        if project := rules.research.projects.get(key):
            found.append((key, project.name, project.advantage, 1))
    return [
        {"key": key, "name": name.model_dump(), "text": words.model_dump(), "count": count}
        for key, name, words, count in found
        if words
    ]


def shown_advantages(match: Match, side: str) -> list[dict[str, Any]]:
    """In the reader's language."""
    return [
        each | {name: Text.model_construct(**each[name]).translated(get_language()) for name in ("name", "text")}
        for each in match.advantages.get(side, [])
    ]
