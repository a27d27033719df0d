"""Plans by id. Another clan's gets the same answer as one that does not exist, so ids give nothing away."""

from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from campaign.models import Marker, ScheduledAttack
from campaign.plans.reading import visible_attacks
from clans.rights import signed_in


def own_plan(request: HttpRequest, model: type[Marker | ScheduledAttack], pk: int) -> Any:
    return get_object_or_404(model, pk=pk, clan=signed_in(request).clan_id or 0)


def visible_attack(request: HttpRequest, pk: int) -> ScheduledAttack:
    return get_object_or_404(visible_attacks(signed_in(request)), pk=pk)
