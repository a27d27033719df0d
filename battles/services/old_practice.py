"""Practice battles belong to no season's history, so they are not kept for ever."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Min

from battles.events import PRACTICE_INVITATION
from battles.models import Battle
from core import clock
from core.models import Event

KEPT_FOR = timedelta(days=90)
BATCH = 100  # On SQLite, play waits while a batch is deleted.


def forget_old_practice() -> None:
    """A player's first guided battle stays, as the sign that they have had the lesson."""
    practice = Battle.objects.filter(season=None)
    lessons = practice.filter(guided=True).values("owner").annotate(first=Min("pk")).values("first")
    old = list(
        practice.filter(ended_at__lt=clock.now() - KEPT_FOR).exclude(pk__in=lessons).values_list("pk", flat=True)
    )
    for start in range(0, len(old), BATCH):
        batch = old[start : start + BATCH]
        with transaction.atomic():
            Event.objects.filter(kind=PRACTICE_INVITATION.key, tags__kind="battle", tags__object_id__in=batch).delete()
            Battle.objects.filter(pk__in=batch).only("pk").delete()
