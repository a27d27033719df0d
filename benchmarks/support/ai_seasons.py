"""Seasons that AI clans play through the real jobs, on a fast clock and with nobody winning."""

from collections import Counter

from battles.models import Battle
from benchmarks.support.history import analyse
from benchmarks.support.population import Size
from benchmarks.support.sites import Site
from core import clock
from core.actions import jobs
from core.actions.current_season import require_season
from core.models import Job
from seasons.creation import create_planned_season
from seasons.lifecycle import start_season
from seasons.plans import plan_season

# Ascension is out of reach rather than off, so that checking it still costs what it does.
ENDLESS = {"domination": {"enabled": False}, "ascension": {"turns": 1000}}
TURNS_BETWEEN_ANALYSES = 25


class AiSeason:
    """`seconds` is the CPU time of each kind of job, and `battles` their number, in the turns that were measured."""

    def __init__(self, site: Site) -> None:
        self.site, self.seconds, self.battles = site, Counter[str](), 0

    @classmethod
    def start(cls, size: Size) -> "AiSeason":
        site = Site()
        crews = {"ai_clans": size.clans, "ai_players": size.players // size.clans}
        create_planned_season(plan=plan_season(planets=size.planets, seed=1, victory=ENDLESS, **crews))
        start_season()
        jobs.run_due_jobs()
        return cls(site)

    def play_until(self, turn: int) -> None:
        self.site.use()
        with self.site.connection.cursor() as cursor:
            cursor.execute("SET synchronous_commit = off")
        while (season := require_season()).turn < turn:
            with clock.manual(season.next_turn_at):
                jobs.run_due_jobs()
            if season.turn % TURNS_BETWEEN_ANALYSES == 0:
                analyse()
        analyse()

    def measure_turn(self) -> None:
        self.site.use()
        before = Battle.objects.count()
        with clock.manual(require_season().next_turn_at):
            while job := Job.objects.filter(due_at__lte=clock.now()).order_by("due_at", "pk").first():
                began = self.site.cpu_seconds()
                jobs.run(job.pk)
                self.seconds[job.kind] += self.site.cpu_seconds() - began
                if failed := Job.objects.filter(pk=job.pk, ticket=job.ticket).first():
                    raise RuntimeError(f"The job {failed} failed: {failed.last_error}")
        self.battles += Battle.objects.count() - before

    def describe(self, each: str, count: int) -> str:
        parts = ", ".join(f"{kind} {seconds / count * 1000:.1f}" for kind, seconds in sorted(self.seconds.items()))
        return f"{self.battles} battles, {self.seconds.total() / count * 1000:.1f} ms {each} ({parts})"
