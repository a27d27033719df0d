"""Turn 400 beside turn 40 of one season. A copy of the young season waits, so that the two can take turns."""

from benchmarks.support.ai_seasons import AiSeason
from benchmarks.support.measuring import at_most
from benchmarks.support.population import Size
from benchmarks.support.sites import Site

SIZE = Size(planets=40, players=8, clans=4)
EARLY, LATE = 40, 400
TURNS = 20
MOST_RATIO = 1.5


def main() -> bool:
    old = AiSeason.start(SIZE)
    old.play_until(EARLY - TURNS // 2)
    young = AiSeason(Site(copy_of=old.site))
    young.play_until(EARLY - TURNS // 2)
    old.play_until(LATE - TURNS // 2)
    for _ in range(TURNS):
        young.measure_turn()
        old.measure_turn()
    print(f"{SIZE}; CPU time of Python and PostgreSQL, in {TURNS} turns")
    for turn, season in ((EARLY, young), (LATE, old)):
        print(f"around turn {turn}: {season.describe('a turn', TURNS)}")
    return at_most(f"turn {LATE} against turn {EARLY}", old.seconds.total() / young.seconds.total(), MOST_RATIO)
