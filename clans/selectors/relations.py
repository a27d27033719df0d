from clans.models import Treaty
from clans.relations import Relations
from core.models import Season


def relations(season: Season) -> Relations:
    in_force = Treaty.objects.filter(season=season, status__in=Treaty.IN_FORCE)
    return Relations(in_force.values_list("proposer_id", "recipient_id", "kind"))
