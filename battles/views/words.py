"""Names that the battle pages share."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from battles.models import Battle


class Opponent(NamedTuple):
    name: str | Promise
    description: str | Promise
    picture: str


LEVELS = {
    "recruit": Opponent(_("Recruit"), _("Answers each threat with the dearest unit it can afford."), "b1"),
    "veteran": Opponent(_("Veteran"), _("Weighs economy, roles and tempo. It is also your autopilot."), "f2"),
    "admiral": Opponent(_("Admiral"), _("Searches several turns ahead. Expect to lose at first."), "g3"),
    "chickens": Opponent(
        _("The swarm"), _("Hold out against growing waves of chickens, then kill the queen."), "queen"
    ),
}

END_REASONS = {
    "base_destroyed": _("The base was destroyed."),
    "queen_killed": _("The queen was killed."),
    "turn_limit": _("The turn limit was reached: the healthier base wins, and the defenders keep a tie."),
    "resigned": _("The losing side resigned."),
}

DAMAGE_TYPES = {"kinetic": _("kinetic"), "energy": _("energy"), "explosive": _("explosive")}


def side_names(battle: Battle) -> dict[str, str]:
    chickens = battle.opposition == Battle.Opposition.CHICKENS
    return {"attacker": gettext("Attackers"), "defender": gettext("The swarm") if chickens else gettext("Defenders")}
