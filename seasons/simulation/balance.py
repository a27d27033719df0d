"""What several seasons say about the rules."""

import statistics
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from campaign.models import Victory
from seasons.simulation.reports import Report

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
    moves: dict[str, int]
    mine_payback_turns: int | None
    audit_ok: bool
    battles: int = 0
    insurgencies: int = 0
    garrison_battles: int = 0
    garrisons_beside_optional_seats: int = 0
    idle_clan_last: int | None = None
    won_by_leader_at_a_fifth: int = 0
    wins_by_temperament: dict[str, int] = field(default_factory=dict)
    wins_by_condition: dict[str, int] = field(default_factory=dict)
    points_traded: int = 0
    points_between_players: int = 0
    fair_offers: int = 0
    fair_offers_filled: int = 0
    # The median season's.
    unspent_credits: int = 0


def weigh(reports: Sequence[Report]) -> Balance:
    turns = [report.turns for report in reports]
    return Balance(
        won_outright=sum(report.condition in _OUTRIGHT for report in reports),
        won_by_early_leader=sum(
            bool(report.winner) and report.winner == report.leader_at_turn_30 for report in reports
        ),
        shortest_turns=min(turns),
        median_turns=statistics.median(turns),
        longest_turns=max(turns),
        median_hours=round(statistics.median(report.hours for report in reports), 1),
        takeovers_by_cause=_added(report.takeovers_by_cause for report in reports),
        moves=_added(report.moves for report in reports),
        mine_payback_turns=reports[0].mine_payback_turns,
        audit_ok=all(report.audit_ok for report in reports),
        battles=sum(report.battles for report in reports),
        insurgencies=sum(report.insurgencies for report in reports),
        garrison_battles=sum(report.garrison_battles for report in reports),
        garrisons_beside_optional_seats=sum(report.garrisons_beside_optional_seats for report in reports),
        idle_clan_last=sum(bool(report.idle_clan_last) for report in reports) if reports[0].idle_clan else None,
        won_by_leader_at_a_fifth=sum(
            bool(report.winner) and report.winner == report.leader_at_a_fifth for report in reports
        ),
        wins_by_temperament=_added(
            {temperament: int(clan == report.winner)}
            for report in reports
            for clan, temperament in report.temperaments.items()
        ),
        wins_by_condition=_added({report.condition: 1} for report in reports if report.condition),
        points_traded=sum(report.points_traded for report in reports),
        points_between_players=sum(report.points_between_players for report in reports),
        fair_offers=sum(report.fair_offers for report in reports),
        fair_offers_filled=sum(report.fair_offers_filled for report in reports),
        unspent_credits=statistics.median_low(report.unspent_credits for report in reports),
    )


def _added(counts: Iterable[Mapping[str, int]]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for count in counts:
        total.update(count)
    return dict(sorted(total.items()))
