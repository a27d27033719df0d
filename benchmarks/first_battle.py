"""How often a guest wins the battle that the demo suggests: "Play now", "Attack", and nothing else.

    .venv/bin/python -m benchmarks.first_battle [SEEDS]

Each seed is a demo in a scratch database, played through the real services on a fast clock. The same seeds give the
same figures on any machine. It exits with status 1 if fewer than 7 guests in 10 win.
"""

import os
import sys
from collections import Counter

import django

SEEDS = 10
# A guest arrives after each of these turns, which are the demo's first five minutes.
ARRIVALS = (0, 1, 3, 5, 7, 9, 12, 15)
# The turns for which a guest waits. No battle by then counts as a loss.
PATIENCE = 3


def main(seeds: int) -> int:
    from benchmarks.support.measuring import at_least

    results: Counter[tuple[int, str]] = Counter()
    for seed in range(1, seeds + 1):
        results.update(ends := play_demo(seed))
        print(f"seed {seed}:", *(end for _turn, end in ends), flush=True)
    for turn in ARRIVALS:
        print(f"after turn {turn:>2}:", ", ".join(f"{results[turn, end]} {end}" for end in ("won", "lost", "unfought")))
    won = sum(results[turn, "won"] for turn in ARRIVALS)
    return int(not at_least(f"the share of {results.total()} guests who won", won / results.total(), 0.7))


def play_demo(seed: int) -> list[tuple[int, str]]:
    """Each guest's turn of arrival, and how their first battle ended."""
    from battles.models import Seat
    from briefing.guide.services import attack_at_once, play_now
    from briefing.models import GuideProgress
    from core import clock
    from core.actions.current_season import require_season
    from core.actions.jobs import run_due_jobs
    from seasons.demo import Demo
    from seasons.simulation.scratch import scratch_site
    from seasons.simulation.seasons import START

    with scratch_site(), clock.manual(START) as time:
        Demo(seed=seed).open()
        run_due_jobs()
        guests = {}
        for turn in range(ARRIVALS[-1] + PATIENCE):
            if turn in ARRIVALS:
                guests[turn] = play_now(address="")
                if target := GuideProgress.objects.get(player=guests[turn]).target:
                    attack_at_once(player=guests[turn], planet=target)
            elif turn > ARRIVALS[-1] and all(guest.seats.exists() for guest in guests.values()):
                break
            time.time = require_season().next_turn_at
            run_due_jobs()

        def result(turn: int) -> str:
            seat = Seat.objects.filter(player=guests[turn], battle__season_turn__lte=turn + PATIENCE).first()
            return "unfought" if seat is None else "won" if seat.battle.winner == seat.side else "lost"

        return [(turn, result(turn)) for turn in ARRIVALS]


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else SEEDS))
