"""Every app's invariants, over every season."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from battles.audit import audit_battles
from campaign.audit import audit_campaign
from core.models import Season
from market.audit import audit_market


def audit_site(*, replays: bool = False) -> list[str]:
    """A sentence for each thing that is wrong. `replays` also plays every stored battle again."""
    with snapshot():
        return [
            f"{season.name} (id {season.pk}): {problem}"
            for season in Season.objects.order_by("pk")
            for audit in (audit_campaign(season), audit_market(season), audit_battles(season, replays=replays))
            for problem in audit
        ]


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as it is at one moment, while the site goes on writing. Inside a transaction, read that."""
    if connection.in_atomic_block:
        yield
        return
    # Not `atomic`, which on SQLite would take the write lock.
    begin = "BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
