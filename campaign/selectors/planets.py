from django.utils.translation import gettext as _

from campaign.models import Planet
from core.actions.refusals import Refusal


def require_no_battle(planet: Planet) -> None:
    if planet.battle_id is not None:
        raise Refusal("planet_in_battle", _("A battle is running on %(planet)s. Wait for its end."), planet=planet)
