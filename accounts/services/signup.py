"""New accounts. They touch nothing of the campaign, so they do not wait for the gate."""

import secrets

from django.contrib.auth.hashers import make_password
from django.utils.translation import gettext as _

from accounts.limits import SIGN_UPS_BY_ADDRESS
from accounts.services.activity import note_address
from accounts.services.admission import admission, use_invitation
from accounts.services.naming import claiming, free_username, store_username
from accounts.services.passwords import hash_new_password
from clans.models import Player, SiteSettings
from core import clock
from core.actions.current_season import current_rules
from core.actions.gate import ALWAYS, action
from core.actions.refusals import Forbidden, Refusal, refusal_of


def sign_up(*, username: str, password: str | None, address: str, invitation: str = "", discord_id: str = "") -> Player:
    """The new player, who is not active if the site wants approval first. Discord players have no password."""
    SIGN_UPS_BY_ADDRESS.use(address)
    terms = admission(invitation)
    player = new_player(username, password)
    player.invitation, player.discord_id = terms.invitation, discord_id
    player.past_probation = terms.invitation is not None
    if terms.needs_approval:
        player.is_active, player.closure = False, Player.Closure.PENDING
    with claiming(player.username):
        if terms.invitation:
            use_invitation(terms.invitation)
        player.save()
        note_address(player, address)
    return player


def new_player(username: str, password: str | None) -> Player:
    """A player with a free name and a hashed password, not saved yet."""
    return Player(
        username=free_username(username),
        password=make_password(None) if password is None else hash_new_password(password),
        rating=current_rules().players.starting_rating,
        date_joined=clock.now(),
    )


def require_guests_allowed() -> None:
    if not SiteSettings.read().guests_allowed:
        raise Forbidden("no_guests", _("This site has no guest accounts. Sign up to play."))


def create_guest(*, address: str = "") -> Player:
    """An account with a made-up name and no password, which lives in its browser's session."""
    require_guests_allowed()
    digits = 4
    while refusal_of(free_username, name := f"Guest {secrets.randbelow(10**digits):0{digits}}"):
        digits += 1
    guest = new_player(name, None)
    guest.is_guest = True
    with claiming(name):
        guest.save()
    return guest


def keep_guest(*, player: Player, username: str, password: str) -> Player:
    _require_guest(player)
    return _keep(player=player, username=username, hashed=hash_new_password(password))


@action(when=ALWAYS)
def _keep(*, player: Player, username: str, hashed: str) -> Player:
    _require_guest(player)
    store_username(player, free_username(username, player))
    player.password, player.is_guest = hashed, False
    player.save(update_fields=["password", "is_guest"])
    return player


def _require_guest(player: Player) -> None:
    if not player.is_guest:
        raise Refusal("not_a_guest", _("This is not a guest account."))
