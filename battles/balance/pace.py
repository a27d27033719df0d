"""How veteran duels go: how soon and how long they are fought, and with which units."""

from collections import Counter
from collections.abc import Iterator
from statistics import median

from battles.balance.rows import Row
from battles.balance.trials import Trials
from battles.engine import LogEntry, run_autopilots, start
from battles.engine.arena import Contender, Match


def pace(trials: Trials) -> Iterator[Row]:
    for arsenal, tier in trials.arsenals.items():
        logs = _duels(trials, tier)
        firsts = [next((it["turn"] + 1 for it in log if _deployed(it)), len(log)) for log in logs]
        idle = sum(not entry["orders"] for log in logs for entry in log) / sum(map(len, logs))
        yield Row(f"{arsenal}: the latest turn of a first unit", max(firsts), most=6, is_share=False)
        yield Row(f"{arsenal}: turns in the median duel", median(map(len, logs)), most=50, is_share=False)
        yield Row(f"{arsenal}: turns with no order", idle, most=0.2)


def variety(trials: Trials) -> Iterator[Row]:
    for arsenal, tier in trials.arsenals.items():
        kinds = Counter(kind for log in _duels(trials, tier) for entry in log for kind in _deployed(entry))
        units = {kind: unit for kind, unit in trials.rules.units.items() if unit.tier <= tier}
        shares = {kind: kinds[kind] / max(1, kinds.total()) for kind in units}
        for line in sorted({unit.line for unit in units.values()}):
            share = sum(shares[kind] for kind, unit in units.items() if unit.line == line)
            yield Row(f"{arsenal}: deployments of line {line}", share, least=0.04)
        if tier > 1:
            rarest = min(shares, key=shares.__getitem__)
            yield Row(f"{arsenal}: deployments of the rarest unit", shares[rarest], least=0.01, note=rarest)


def _duels(trials: Trials, tier: int) -> list[list[LogEntry]]:
    veteran = Contender(tier=tier)
    schedule = trials.schedule(f"duels {tier}", Match(veteran, veteran), trials.games)
    return [run_autopilots(start(trials.rules, game.setup, game.seed)) for game in schedule]


def _deployed(entry: LogEntry) -> list[str]:
    return [order["deploy"] for order in entry["orders"] if "deploy" in order]
