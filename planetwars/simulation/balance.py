"""What several seasons say about the rules."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from campaign.models import Victory
from planetwars.simulation.reports import Report

_OUTRIGHT = (Victory.Condition.DOMINATION, Victory.Condition.ASCENSION)


@dataclass(frozen=True)
class Balance:
    won_outright: int
    won_by_early_leader: int
    shortest_turns: int
    median_turns: float
    longest_turns: int
    median_hours: float
    takeovers_by_cause: dict[str, int]
    audit_ok: bool


def weigh(reports: Sequence[Report]) -> Balance:
    turns = [report.turns for report in reports]
    takeovers = sum((Counter(report.takeovers_by_cause) for report in reports), Counter())
    return Balance(
        won_outright=sum(report.condition in _OUTRIGHT for report in reports),
        won_by_early_leader=sum(
            bool(report.winner) and report.winner == report.leader_at_turn_30 for report in reports
        ),
        shortest_turns=min(turns),
        median_turns=statistics.median(turns),
        longest_turns=max(turns),
        median_hours=round(statistics.median(report.hours for report in reports), 1),
        takeovers_by_cause=dict(sorted(takeovers.items())),
        audit_ok=all(report.audit_ok for report in reports),
    )
