"""The private address of a player's attack calendar."""

import secrets

from campaign.models import CalendarKey
from clans.models import Player
from clans.rights import require_clan
from core.actions.gate import ALWAYS, action


@action(when=ALWAYS)
def reset_calendar(*, player: Player) -> CalendarKey:
    """Make a new address. The one before it stops working."""
    fields = {
        "clan_id": require_clan(player),
        "member_since": player.joined_clan_at,
        "secret": secrets.token_urlsafe(32),
    }
    return CalendarKey.objects.update_or_create(player=player, defaults=fields)[0]
