"""The state of every project for one clan."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from campaign.models import Research
from campaign.selectors.modifiers import Effects
from campaign.selectors.research import Refund, ResearchChecks
from core.actions.refusals import Refusal, refusal_of
from core.ruleset.research import Project

State = Literal["finished", "running", "queued", "open", "locked"]


@dataclass(frozen=True)
class ProjectState:
    key: str
    project: Project
    state: State
    seconds: int
    lasts_seconds: int | None
    run: Research | None
    # When it ends or is expected to, given the queue before it.
    ends_at: datetime | None
    # A research partner has finished it, so its modifiers apply already.
    shared: bool
    refusal: Refusal | None
    refunds: list[Refund]

    @property
    def refunded_credits(self) -> int:
        return sum(refund.credits for refund in self.refunds)

    @property
    def lost_credits(self) -> int:
        """Only a running project loses anything, and it is the first of the refunds."""
        return self.project.credits - self.refunds[0].credits if self.refunds else 0

    @property
    def lost_ships(self) -> int:
        return self.project.ships - self.refunds[0].ships if self.refunds else 0


def project_states(research_checks: ResearchChecks, effects: Effects) -> list[ProjectState]:
    in_force = set(effects.projects(research_checks.player.clan_id))
    ends = _expected_ends(research_checks)
    states = []
    for key, project in research_checks.rules.projects.items():
        run = research_checks.standing.get(key)
        state = _state(research_checks, project, run)
        states.append(
            ProjectState(
                key=key,
                project=project,
                state=state,
                seconds=research_checks.rules.seconds(project.minutes),
                lasts_seconds=research_checks.rules.seconds(project.lasts_minutes) if project.lasts_minutes else None,
                run=run,
                ends_at=ends.get(key),
                shared=key in in_force and state != "finished",
                refusal=refusal_of(research_checks.check_queue, key),
                refunds=research_checks.refunds(run) if run and run.status in Research.PENDING else [],
            )
        )
    return states


def _state(research_checks: ResearchChecks, project: Project, run: Research | None) -> State:
    if run is None:
        return "locked" if refusal_of(research_checks.require_prerequisites, project) else "open"
    if run.status == Research.Status.FINISHED:
        return "finished"
    return "running" if run.status == Research.Status.RUNNING else "queued"


def _expected_ends(research_checks: ResearchChecks) -> dict[str, datetime]:
    ends, free_at = {}, research_checks.season.now
    for key, run in research_checks.standing.items():
        duration = timedelta(seconds=research_checks.rules.seconds(research_checks.rules.projects[key].minutes))
        ends[key] = run.ends_at or free_at + duration
        free_at = max(free_at, ends[key])
    return ends
