"""What a clan can research next, and what cancelling would cost."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaign import ledger
from campaign.models import Asset, Planet, Research, Structure
from campaign.selectors.structures import held_by_clan
from campaign.selectors.wallets import require_credits, treasury_credits, wallet_of
from clans.models import Player
from clans.rights import require_officer
from core.actions.gate import require_state
from core.actions.refusals import Malformed, Refusal
from core.actions.switches import require_enabled
from core.models import Season
from core.ruleset import Ruleset
from core.ruleset.research import Project
from core.ruleset.structures import Kind


@dataclass(frozen=True)
class Refund:
    research: Research
    credits: int
    ships: int


class ResearchChecks:
    """One player's view of their clan's research. Services and pages ask the same checks."""

    def __init__(self, season: Season, player: Player) -> None:
        self.season, self.player = season, player
        self.rules = season.rules.research_in_play

    @cached_property
    def standing(self) -> dict[str, Research]:
        """The clan's queued, running and finished projects, in the queue's order."""
        runs = Research.objects.filter(season=self.season, clan=self.player.clan_id or 0, status__in=Research.STANDING)
        return {run.project: run for run in runs.order_by("pk")}

    def check_queue(self, key: str) -> Project:
        require_enabled(self.season.rules, "research")
        project = self.rules.projects.get(key)
        if project is None:
            raise Malformed("unknown_project", _("There is no project “%(project)s”."), project=key[:40])
        clan_id = require_officer(self.player)
        require_state(self.season)
        if key in self.standing:
            message = _("%(project)s is already queued, running or finished.")
            raise Refusal("already_researched", message, project=self._name(key))
        self.require_prerequisites(project)
        require_credits(ledger.treasury(clan_id), project.credits, self._treasury)
        if project.ships > self._ships:
            raise ledger.shortfall(Asset.SHIPS, ledger.purse(self.player.pk), project.ships, self._ships)
        return project

    def refunds(self, research: Research) -> list[Refund]:
        """What cancelling returns, for this project and then for each queued one that needed it."""
        cancelled = {research.project}
        refunds = [self._refund(research)]
        for run in self.standing.values():
            if run.status == Research.Status.QUEUED and cancelled & set(self.rules.projects[run.project].requires):
                cancelled.add(run.project)
                refunds.append(self._refund(run))
        return refunds

    def _refund(self, run: Research) -> Refund:
        project = self.rules.projects[run.project]
        percent = self.rules.running_refund_percent if run.status == Research.Status.RUNNING else 100
        return Refund(run, project.credits * percent // 100, project.ships * percent // 100)

    def require_prerequisites(self, project: Project) -> None:
        if missing := [self._name(key) for key in project.requires if key not in self.standing]:
            raise Refusal("prerequisite", _("Research or queue %(projects)s first."), projects=", ".join(missing))
        if project.requires_planets > self._planets:
            message = _("This takes %(needed)s planets; your clan has %(held)s.")
            raise Refusal("prerequisite", message, needed=project.requires_planets, held=self._planets)
        if project.requires_structure and project.requires_structure not in self._structures:
            name = required_structure_name(self.season.rules, project.requires_structure)
            raise Refusal("prerequisite", _("Your clan needs this structure first: %(structure)s."), structure=name)

    def _name(self, key: str) -> str:
        return self.rules.projects[key].name.translated(get_language())

    @cached_property
    def _treasury(self) -> int:
        return treasury_credits(self.season, self.player.clan_id or 0)

    @cached_property
    def _ships(self) -> int:
        return wallet_of(self.season, self.player).ships

    @cached_property
    def _planets(self) -> int:
        return Planet.objects.filter(season=self.season, clan=self.player.clan_id or 0).count()

    @cached_property
    def _structures(self) -> set[str]:
        """The types and kinds of the clan's working structures."""
        working = Structure.objects.filter(held_by_clan(self.player.clan_id or 0), season=self.season)
        pairs = working.filter(health_percent__gt=0).values_list("type", "kind").distinct()
        return {name for pair in pairs for name in pair}


def required_structure_name(rules: Ruleset, type_or_kind: str) -> str:
    if type_ := rules.structure_types.get(type_or_kind):
        return type_.name.translated(get_language())
    return _("any tower") if type_or_kind == Kind.TOWER else _("any technology building")
