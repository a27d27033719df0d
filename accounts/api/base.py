from typing import Any

from rest_framework.permissions import IsAuthenticated

from clans.models import Player
from clans.rights import signed_in
from core.actions.current_season import current_rules
from core.api.views import ApiView


class RankedView(ApiView):
    """Shows players, whose ranks and perk slots follow from the present rules."""

    def get_serializer_context(self) -> dict[str, Any]:
        return {**super().get_serializer_context(), "rules": current_rules()}


class OwnAccountView(RankedView):
    permission_classes = [IsAuthenticated]

    @property
    def player(self) -> Player:
        return signed_in(self.request)
