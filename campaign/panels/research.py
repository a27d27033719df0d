"""A clan's research: its queue, the tree, and what is in force."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaign.selectors.modifier_overview import modifier_overview
from campaign.selectors.modifiers import Effects
from campaign.selectors.research import ResearchChecks
from campaign.selectors.research_tree import ProjectState, project_states
from clans.models import Clan
from clans.rights import require_officer, viewer
from core.actions.gate import require_state
from core.actions.refusals import refusal_of
from core.models import Season
from core.ruleset.research import Project
from core.text.counts import grouped


@dataclass(frozen=True)
class Branch:
    node: ProjectState
    also_needs: list[Project]
    branches: list["Branch"]


def clan_research(request: HttpRequest, season: Season, clan: Clan) -> dict[str, Any] | None:
    reader = viewer(request)
    if reader is None or reader.clan_id != clan.pk:
        return None
    research_checks, effects = ResearchChecks(season, reader), Effects(season)
    states = {state.key: state for state in project_states(research_checks, effects)}
    pending = [states[key] for key in research_checks.standing if states[key].refunds]
    states = {key: state for key, state in states.items() if key not in season.rules.lane_projects}
    return {
        "queue": [_queue_entry(season, state) for state in pending],
        "tree": _tree(states),
        "finished": sum(state.state == "finished" for state in states.values()),
        "projects": len(states),
        "modified": modifier_overview(season.rules, effects.of_clan(clan.pk)),
        "barred": refusal_of(require_state, season) or refusal_of(require_officer, reader),
    }


def _queue_entry(season: Season, state: ProjectState) -> dict[str, Any]:
    left = int((state.ends_at - season.now).total_seconds()) if state.ends_at else 0
    return {"node": state, "left": max(0, left), "done": max(0, state.seconds - left), "loss": _loss(season, state)}


def _loss(season: Season, state: ProjectState) -> str:
    """What cancelling does, in words."""
    figures = {"back": state.refunded_credits, "lost": state.lost_credits, "ships": state.lost_ships}
    sentences = [_("Cancelling returns %(back)s credits.")]
    if state.lost_credits:
        sentences.append(_("%(lost)s credits are lost."))
    if state.lost_ships:
        sentences.append(_("Ships lost: %(ships)s."))
    words = " ".join(sentences) % grouped(figures)
    projects = season.rules.research_in_play.projects
    if others := [projects[refund.research.project].name.translated(get_language()) for refund in state.refunds[1:]]:
        words += " " + _("Also cancelled: %(projects)s.") % {"projects": ", ".join(others)}
    return words


def _tree(states: Mapping[str, ProjectState]) -> list[Branch]:
    """Each project hangs under its deepest prerequisite, and names the others."""
    depth: Callable[[str], int] = cache(lambda key: 1 + max(map(depth, states[key].project.requires), default=0))
    parents = {key: max(state.project.requires, key=depth, default=None) for key, state in states.items()}

    def under(parent: str | None) -> list[Branch]:
        return [
            Branch(state, [states[other].project for other in state.project.requires if other != parent], under(key))
            for key, state in states.items()
            if parents[key] == parent
        ]

    return under(None)
