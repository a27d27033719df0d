from typing import Any

from django.db.models import QuerySet

from clans.models import Treaty
from clans.relations import Relations
from core.models import Season
from core.prepared import prepared


def relations(season: Season) -> Relations:
    return Relations(_treaties_in_force(season.pk))


@prepared
def _treaties_in_force(season_id: int) -> QuerySet[Any, Any]:
    in_force = Treaty.objects.filter(season=season_id, status__in=Treaty.IN_FORCE)
    return in_force.values_list("proposer_id", "recipient_id", "kind")
