"""Bans and deletion: taking a player out of the game so that it goes on without them."""

from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.contrib.contenttypes.models import ContentType
from django.utils.translation import gettext as _

from accounts.relations import related_rows
from accounts.services.naming import require_not_deleted, store_username
from accounts.services.passwords import require_owner
from accounts.services.tokens import revoke_all_tokens
from battles.matches.services.evidence import forget_evidence
from battles.matches.services.line_ups import leave_matches
from battles.services.room import leave_room
from battles.services.seats import abandon_seats
from clans.models import Player
from clans.usernames import deleted_username
from core.actions.current_season import season_under_way
from core.actions.gate import ALWAYS, action
from core.actions.refusals import Refusal
from core.models import IdempotencyRecord
from market.services.orders import cancel_open_orders
from seasons.membership.services import remove_from_clan


@action(when=ALWAYS, by_anyone=True)
def ban_player(*, player: Player) -> None:
    """The name and the Discord account stay taken."""
    require_not_deleted(player)
    if player.closure == Player.Closure.BANNED:
        raise Refusal("already_banned", _("%(player)s is already banned."), player=player)
    if player.closure == Player.Closure.PENDING:
        raise Refusal(
            "not_approved", _("%(player)s still waits for approval. Delete the account instead."), player=player
        )
    _close(player, Player.Closure.BANNED)


@action(when=ALWAYS, by_anyone=True)
def unban_player(*, player: Player) -> None:
    if player.closure != Player.Closure.BANNED:
        raise Refusal("not_banned", _("%(player)s is not banned."), player=player)
    Player.objects.filter(pk=player.pk).update(closure="", is_active=True)


def delete_own_account(*, player: Player, password: str) -> None:
    require_owner(player, password)
    delete_account(player=player)


@action(when=ALWAYS, by_anyone=True)
def delete_account(*, player: Player) -> None:
    """Erase what is personal. The row stays without a name, since the ledger, trades and battles point at it."""
    require_not_deleted(player)
    # First, so that the events of their leaving never hold the name.
    store_username(player, deleted_username(player.pk))
    _close(player, Player.Closure.DELETED)
    for related in related_rows(player):
        if related.personal:
            related.rows.delete()
    forget_evidence(player)
    IdempotencyRecord.objects.filter(player_id=player.pk).delete()
    about_player = LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(Player), object_id=str(player.pk)
    )
    about_player.update(object_repr=player.username)
    Player.objects.filter(pk=player.pk).update(
        password=make_password(None),
        email="",
        discord_id="",
        invitation=None,
        language="",
        time_zone="",
        browser_language="",
        browser_zone="",
        commander_name="",
        game_name="",
        is_guest=False,
        is_staff=False,
        is_superuser=False,
        last_login=None,
        last_seen_at=None,
        last_active_at=player.date_joined,
        last_visit_at=player.date_joined,
        previous_visit_ended_at=None,
    )


def _close(player: Player, closure: str) -> None:
    admins = Player.objects.filter(is_superuser=True, is_active=True)
    if player.is_superuser and player.is_active and not admins.exclude(pk=player.pk).exists():
        raise Refusal("last_admin", _("This is the site's only admin. Make somebody else an admin first."))
    if season := season_under_way():
        cancel_open_orders(season, player=player)
    leave_room(player=player)
    abandon_seats(player)
    remove_from_clan(player)
    player.closure, player.is_active, player.session_epoch = closure, False, player.session_epoch + 1
    player.save(update_fields=["closure", "is_active", "session_epoch"])
    leave_matches(player)
    revoke_all_tokens(player)
