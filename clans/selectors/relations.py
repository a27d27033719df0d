from typing import Any

from django.db.models import QuerySet

from clans.models import Treaty
from clans.relations import Relations
from core.fast_queries.cached_sql import cached_sql
from core.models import Season


def relations(season: Season) -> Relations:
    return Relations(_treaties_in_force(season.pk))


@cached_sql
def _treaties_in_force(season_id: int) -> QuerySet[Any, Any]:
    in_force = Treaty.objects.filter(season=season_id, status__in=Treaty.IN_FORCE)
    return in_force.values_list("proposer_id", "recipient_id", "kind")
