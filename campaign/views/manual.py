"""The rules, with the season's own numbers."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from campaign.selectors.research import required_structure_name
from core.ruleset import Ruleset, brisk
from core.ruleset.structures import Kind, technology_key
from core.ruleset.switches import Switch
from core.ruleset.tower_stats import tower_stats
from core.ruleset.values import Text
from core.web.pages import page_view
from core.web.requested_season import requested_season

Chapter = tuple[str, Any, str]

# Each is the name of a template and of an anchor.
CAMPAIGN_CHAPTERS = (
    ("season", _("Seasons and victory"), "trophy"),
    ("clans", _("Players and clans"), "clan"),
    ("influence", _("Influence and control"), "influence"),
    ("diplomacy", _("Diplomacy"), "treaty"),
    ("market", _("The market"), "market"),
    ("ships", _("Ships"), "ship"),
    ("autohost", _("The battle room"), "users"),
    ("matches", _("Matches"), "battle"),
    ("structures", _("Structures"), "structure"),
    ("research", _("Research"), "research"),
    ("commanders", _("Commanders"), "user"),
    ("fair_play", _("Fair play"), "shield"),
)
BATTLE_CHAPTERS = (
    ("battle", _("The lane battle"), "battle"),
    ("units", _("Units"), "shield"),
    ("capture", _("Capture"), "flag"),
    ("towers", _("Towers and deities"), "tower"),
    ("chickens", _("Chickens"), "chicken"),
)
_SWITCHES: dict[str, Switch] = {
    "diplomacy": "treaties",
    "market": "market",
    "structures": "structures",
    "research": "research",
    "towers": "structures",
    "chickens": "chickens",
}


@page_view
def manual(request: HttpRequest) -> HttpResponse:
    season = requested_season(request)
    # Without a season, the only battles are practice.
    rules = season.rules if season else brisk()
    battle, types = rules.battle, rules.structure_types
    in_own_chapters = [] if rules.fought_elsewhere else [Kind.TOWER, Kind.TECHNOLOGY]
    unlisted = (*in_own_chapters, *([] if rules.galaxy.artefacts else [Kind.ARTEFACT]))
    context = {
        "rules": rules,
        "battle": battle,
        "parts": [
            (_("The campaign"), _in_play(rules, CAMPAIGN_CHAPTERS)),
            *([] if rules.fought_elsewhere else [(_("The battle"), _in_play(rules, BATTLE_CHAPTERS))]),
        ],
        "advantages": _advantages(rules),
        "ranks": list(zip((0, *rules.players.rank_xp), rules.players.perk_slots, strict=True)),
        "structures": [type_ for type_ in rules.offered_structures if type_.kind not in unlisted],
        "units": [
            (key, unit, types.get(technology_key(key)), battle.countered(key)) for key, unit in battle.units.items()
        ],
        "towers": _towers(rules),
        "projects": _projects(rules),
        "targets": _targets(rules),
    }
    return render(request, "campaign/rules.html", context)


def _in_play(rules: Ruleset, chapters: Iterable[Chapter]) -> list[Chapter]:
    shown = {
        **{key: rules.switches[switch] for key, switch in _SWITCHES.items()},
        "matches": rules.fought_elsewhere,
        "commanders": not rules.fought_elsewhere,
        "autohost": not rules.players_line_up,
    }
    return [chapter for chapter in chapters if shown.get(chapter[0], True)]


def _advantages(rules: Ruleset) -> list[tuple[Text, Text]]:
    """What grants one, and its words."""
    types = rules.offered_structures if rules.structures.enabled else ()
    found = [(it.name_at(level), it.advantage_at(level)) for it in types for level in range(1, len(it.levels) + 1)]
    found += [(project.name, project.advantage) for project in rules.research_in_play.projects.values()]
    return list(dict.fromkeys((name, words) for name, words in found if words))


def _towers(rules: Ruleset) -> list[dict[str, Any]]:
    battle = rules.battle
    return [
        {
            "type": type_,
            "stats": tower_stats(battle, type_.tower),
            "deity": (deity := battle.deities[battle.towers[type_.tower].deity]),
            "unlocks": [
                (battle.abilities[unlock.ability], unlock.level, deity.boons.get(unlock.boon or ""))
                for unlock in battle.towers[type_.tower].abilities
            ],
        }
        for type_ in rules.structure_types.values()
        if type_.tower
    ]


def _projects(rules: Ruleset) -> list[dict[str, Any]]:
    research = rules.research_in_play
    return [
        {
            "project": project,
            "seconds": research.seconds(project.minutes),
            "lasts": project.lasts_minutes and research.seconds(project.lasts_minutes),
            "after": [research.projects[key] for key in project.requires],
            "structure": project.requires_structure and required_structure_name(rules, project.requires_structure),
        }
        for key, project in research.projects.items()
        if key not in rules.lane_projects
    ]


def _targets(rules: Ruleset) -> list[dict[str, Any]]:
    """The structures that raiders can hit, and the units that can be captured."""
    types, battle = rules.structure_types, rules.battle
    structures = [
        {
            "name": types[key].name if key in types else _("Technology lab"),
            "health": type_.health,
            "rule": type_.capture,
        }
        for key, type_ in battle.structures.items()
        if rules.structures.enabled
    ]
    units = [unit for unit in battle.units.values() if unit.capture and battle.capture]
    return structures + [{"name": unit.name, "health": unit.health, "rule": unit.capture} for unit in units]
