"""What a page asks before it places an attack, and what it says afterwards."""

from datetime import datetime

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaign.models import ScheduledAttack
from campaign.selectors.attack_strength import attack_strength
from campaign.selectors.attacks import turns_until
from core.actions.refusals import Refusal
from core.models import Season
from core.web.questions import ask_first


def require_coming_turn(season: Season, at: datetime) -> None:
    """A form means exactly the turn that it showed, where the API means the first one from that time on."""
    if at not in turns_until(season, at):
        message = _("The turn that you chose has passed or moved, so nothing was scheduled. Choose another.")
        raise Refusal("turn_changed", message)


def confirm_attack(request: HttpRequest, attack: ScheduledAttack) -> None:
    """Call this in the action that placed the attack: an open question takes it back."""
    planet, launched = attack.planet, attack.status == ScheduledAttack.Status.LAUNCHED
    strength = attack_strength(planet.season, planet, attack.clan_id, at=attack.at)
    for_good = _("The ships launch for %(planet)s at once, and cannot be recalled.") % {"planet": planet}
    ask_first(request, launches=for_good if launched else "", too_small=strength.warning)
    sentence = _("Your ships are in orbit over %(planet)s.") if launched else _("Your attack on %(planet)s is planned.")
    if strength.short:
        messages.warning(request, f"{sentence % {'planet': planet}} {strength.warning}")
    else:
        messages.success(request, sentence % {"planet": planet})
