"""What a battle costs, with its share of the turn and of the AI clans' play, at ten times the planets and players."""

from benchmarks.support.ai_seasons import AiSeason
from benchmarks.support.measuring import at_most
from benchmarks.support.population import Size

SIZES = Size(planets=50, players=20, clans=4), Size(planets=500, players=200, clans=40)
FIRST_TURN, TURNS = 8, 8
MOST_RATIO = 1.5


def main() -> bool:
    small, large = seasons = [AiSeason.start(size) for size in SIZES]
    for season in seasons:
        season.play_until(FIRST_TURN)
    for _ in range(TURNS):
        for season in seasons:
            season.measure_turn()
    print(f"CPU time of Python and PostgreSQL, in the {TURNS} turns after turn {FIRST_TURN}")
    for size, season in zip(SIZES, seasons, strict=True):
        print(f"{size}: {season.describe('a battle', season.battles)}")
    ratio = (large.seconds.total() / large.battles) / (small.seconds.total() / small.battles)
    return at_most("a battle's cost, large against small", ratio, MOST_RATIO)
