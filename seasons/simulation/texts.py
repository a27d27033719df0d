"""Reports for a terminal."""

from collections.abc import Mapping

from seasons.simulation.balance import Balance
from seasons.simulation.customer import PATIENCE_TURNS
from seasons.simulation.reports import Report

_ROW = "{:>6}  {:>5}  {:>7}  {:<10}  {:<16}  {:<17}  {:>7}  {:>6}  {:>9}  {}"
TABLE_HEAD = _ROW.format(
    "seed", "turns", "hours", "won by", "winner", "leader at a fifth", "battles", "trades", "takeovers", "audit"
)


def season_text(report: Report) -> str:
    ending = f"{report.winner or 'Nobody'} won by {report.condition}" if report.condition else "Nobody has won yet"
    lines = {
        "Result": f"{ending}, after {report.turns} turns ({report.hours} hours)",
        "Planets": f"{_counts(report.planets_by_clan)}; {report.planets} in all",
        "Leader at turn 30": report.leader_at_turn_30 or "none",
        "Leader at a fifth": report.leader_at_a_fifth or "none",
        "Battles": _battles(report),
        "Trades": report.trades,
        "Market": _market(report),
        "Unspent credits": f"{report.unspent_credits} in the richest clan",
        "Takeovers": _counts(report.takeovers_by_cause),
        "Moves": _counts(report.moves),
        "A mine pays off": _payback(report.mine_payback_turns),
        "Seed": report.seed,
        "History digest": report.digest,
        "Audit": _verdict(report.audit_ok),
    }
    if report.idle_clan:
        lines["Idle clan"] = f"{report.idle_clan}, {'last' if report.idle_clan_last else 'not last'}"
    if report.matches_a_player_a_week is not None:
        lines["Matches"] = f"{report.matches_a_player_a_week} played a player a week, and {report.forfeits} forfeits"
    return "\n".join(f"{label:<20}{value}" for label, value in lines.items())


def table_row(report: Report) -> str:
    outcome = (report.condition or "-", report.winner or "-", report.leader_at_a_fifth or "-")
    activity = (report.battles, report.trades, sum(report.takeovers_by_cause.values()))
    return _ROW.format(report.seed, report.turns, report.hours, *outcome, *activity, _verdict(report.audit_ok))


def balance_text(balance: Balance, seasons: int) -> str:
    idle = "" if balance.idle_clan_last is None else f"The idle clan ends last: {balance.idle_clan_last} of {seasons}\n"
    return (
        f"\nWon by domination or ascension: {balance.won_outright} of {seasons}\n"
        f"Won by the leader at turn 30: {balance.won_by_early_leader} of {seasons}\n"
        f"Won by the leader at a fifth of the season: {balance.won_by_leader_at_a_fifth} of {seasons}\n"
        f"Wins by condition: {_counts(balance.wins_by_condition)}\n"
        f"Wins by temperament: {_counts(balance.wins_by_temperament)}\n"
        f"Turns: {balance.shortest_turns} to {balance.longest_turns}, "
        f"median {balance.median_turns:g} ({balance.median_hours} hours)\n"
        f"{idle}Battles: {_battles(balance)}\n"
        f"Takeovers: {_counts(balance.takeovers_by_cause)}\n"
        f"Market: {_market(balance)}\n"
        f"Unspent credits: {balance.unspent_credits} in the richest clan, in the median season\n"
        f"Moves: {_counts(balance.moves)}\n"
        f"A mine pays off: {_payback(balance.mine_payback_turns)}"
    )


def _battles(figures: Report | Balance) -> str:
    share = figures.insurgencies / max(1, figures.battles)
    return (
        f"{figures.battles}; insurgencies {figures.insurgencies} ({share:.1%}); "
        f"garrisons {figures.garrison_battles}, beside optional seats {figures.garrisons_beside_optional_seats}"
    )


def _market(figures: Report | Balance) -> str:
    share = figures.points_between_players / max(1, figures.points_traded)
    return (
        f"{figures.points_traded} points, {share:.0%} between players; "
        f"{figures.fair_offers_filled} of {figures.fair_offers} fair offers filled within {PATIENCE_TURNS} turns"
    )


def _counts(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {count}" for name, count in sorted(counts.items(), key=lambda it: -it[1])) or "none"


def _payback(turns: int | None) -> str:
    return "never" if turns is None else f"in {turns} turns"


def _verdict(passed: bool) -> str:
    return "passed" if passed else "FAILED"
