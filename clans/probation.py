"""A new account's probation, which keeps its starting grant from reaching other players."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clans.models import Player
from core.actions.refusals import Refusal
from core.ruleset import Ruleset


def probation_left(rules: Ruleset, player: Player) -> int:
    """The campaign battles that the player has yet to fight. AI players are the organiser's own, and have none."""
    return 0 if player.past_probation or player.is_ai else max(0, rules.clans.probation_battles - player.battles_fought)


def require_past_probation(rules: Ruleset, player: Player, restriction: str) -> None:
    """`restriction` is the sentence that says what the player cannot do yet."""
    if left := probation_left(rules, player):
        message = ngettext(
            "%(restriction)s Your probation ends after %(battles)s more campaign battle.",
            "%(restriction)s Your probation ends after %(battles)s more campaign battles.",
            left,
        )
        raise Refusal("on_probation", message, restriction=restriction, battles=left)


def check_deposit(rules: Ruleset, player: Player) -> None:
    require_past_probation(rules, player, _("New accounts cannot pay into a treasury yet."))
