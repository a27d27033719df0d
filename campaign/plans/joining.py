"""Joining an attack with one tap."""

from django.utils.translation import gettext as _

from campaign.models import ScheduledAttack
from campaign.plans.reading import joining, visible_attacks
from campaign.selectors.attacks import shares_beside
from campaign.selectors.ships import ShipChecks
from campaign.services.attacks import schedule_attack
from clans.models import Player
from core.actions.gate import action
from core.actions.refusals import Missing, Refusal


@action
def join_attack(
    *, player: Player, attack: ScheduledAttack, ships: int | None = None, when_ready: bool = False
) -> ScheduledAttack:
    """Add the player's own share to the attack that `attack` is a share of, a clan mate's or a sharing ally's.

    Without `ships` it takes all that are at hand, or if none are, those in the hangar at its launch.
    """
    season, planet = attack.season, attack.planet
    if not visible_attacks(player).filter(pk=attack.pk).exists():
        raise Missing("not_found", _("Your clan has no such attack."))
    # An attack that waits for a battle's end is due at the next turn there is.
    at = max(attack.at, season.next_turn_at or attack.at)
    over = attack.status == ScheduledAttack.Status.DONE
    if over or not shares_beside(season, planet, attack.clan_id, at).exists():
        raise Refusal("attack_over", _("This attack is over, or has been cancelled."))
    if shares_beside(season, planet, player.clan_id, at).filter(player=player).exists():
        raise Refusal("already_joined", _("You have already joined the attack on %(planet)s."), planet=planet)
    if ships is None:
        usual = joining(ShipChecks(season, player), planet, next_turn=at == season.next_turn_at)
        ships, when_ready = usual.ships, usual.when_ready
    return schedule_attack(player=player, planet=planet, ships=ships, at=at, when_ready=when_ready)
