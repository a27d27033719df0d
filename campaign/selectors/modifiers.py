"""Modifiers, derived from finished research whenever they are needed."""

from collections import defaultdict
from typing import Any

from django.db.models import QuerySet

from campaign.models import Devotion, Research
from clans.models import Player
from clans.relations import Relations
from clans.selectors.perks import perk_effects
from clans.selectors.relations import relations as read_relations
from core.fast_queries.cached_sql import cached_sql
from core.models import Season
from core.ruleset.modifiers import Effect


class Effects:
    """Every clan's research in force, read once."""

    def __init__(self, season: Season, relations: Relations | None = None) -> None:
        self._rules = season.rules
        self._finished: dict[int | None, set[str]] = defaultdict(set)
        now = season.now
        for clan_id, project, lapses_at in _finished_research(season.pk):
            if project in self._rules.research_in_play.projects and (lapses_at is None or lapses_at > now):
                self._finished[clan_id].add(project)
        self._relations = relations or read_relations(season)

    def projects(self, clan_id: int | None) -> list[str]:
        """The clan's own and its research partners', each once."""
        clans = {clan_id, *self._relations.research_partners(clan_id)}
        return sorted({project for clan in clans for project in self._finished[clan]})

    def of_clan(self, clan_id: int | None) -> list[Effect]:
        projects = [self._rules.research_in_play.projects[key] for key in self.projects(clan_id)]
        return [Effect(project.name, modifier) for project in projects for modifier in project.modifiers]

    def of_player(self, player: Player) -> list[Effect]:
        luck = self._rules.guests.luck() if player.is_guest and not player.xp else []
        return self.of_clan(player.clan_id) + perk_effects(player, self._rules) + luck


def deity_experience(season: Season, clan_id: int | None) -> dict[str, int]:
    if clan_id is None:
        return {}
    return dict(Devotion.objects.filter(season=season, clan=clan_id).values_list("deity", "experience"))


def deity_experience_by_clan(season: Season) -> dict[int | None, dict[str, int]]:
    by_clan: dict[int | None, dict[str, int]] = defaultdict(dict)
    for clan, deity, experience in Devotion.objects.filter(season=season).values_list("clan", "deity", "experience"):
        by_clan[clan][deity] = experience
    return by_clan


@cached_sql
def _finished_research(season_id: int) -> QuerySet[Any, Any]:
    finished = Research.objects.filter(season=season_id, status=Research.Status.FINISHED)
    return finished.values_list("clan_id", "project", "lapses_at")
