"""The scene of `benchmarks.support.audience`, with one web process on PostgreSQL and Redis."""

from benchmarks.support import audience
from benchmarks.support.history import analyse
from benchmarks.support.sites import Site


def main() -> bool:
    site = Site()
    people = audience.prepare()
    analyse()
    site.connection.inc_thread_sharing()
    with site.web() as web:
        return audience.measure(web, people, use_database=site.use)
