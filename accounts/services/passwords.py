"""Setting and checking passwords. Hashing is slow, so it comes before any transaction."""

from urllib.parse import urlencode

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.backend import require_open
from accounts.limits import FAILURES_BY_NAME
from accounts.services.tokens import revoke_all_tokens
from accounts.services.welcome import is_welcome_proof
from clans.models import Player
from core.actions.refusals import Forbidden, Malformed, Missing, Refusal
from core.text.names import name_key
from core.text.numbers import is_id

LONGEST_PASSWORD = 256


def hash_new_password(password: str) -> str:
    try:
        validate_password(password)
    except ValidationError as error:
        raise Malformed("weak_password", " ".join(error.messages)) from None
    return make_password(password)


def require_owner(player: Player, password: str) -> None:
    """Ask again before what cannot be undone. Guests and Discord players have no password, and type their name."""
    if not player.has_usable_password():
        if name_key(password) != player.username_key:
            raise Forbidden("wrong_name", _("This account has no password. Type its name to confirm."))
        return
    FAILURES_BY_NAME.check(player.username_key)
    if not player.check_password(password):
        FAILURES_BY_NAME.use(player.username_key)
        raise Forbidden("wrong_password", _("That is not your password."))


def require_not_guest(player: Player) -> None:
    if player.is_guest:
        raise Refusal("guest", _("Keep this guest account first, by choosing a name and a password."))


def spent_link() -> Missing:
    return Missing(
        "link_spent", _("This link has been used, has expired or is for another account. Ask for a new one.")
    )


def change_password(*, player: Player, password: str, new_password: str) -> None:
    require_not_guest(player)
    require_owner(player, password)
    _replace_password(player, new_password)


def password_link(*, player: Player) -> str:
    """A link that sets a new password. It lapses once the password changes or the player signs in."""
    require_open(player)
    query = urlencode({"token": f"{player.pk}.{default_token_generator.make_token(player)}"})
    return f"{settings.SITE_URL}{reverse('new-password')}?{query}"


def owner_of_link(token: str) -> Player:
    number, _dot, proof = token.partition(".")
    player = None
    if is_id(number):
        player = Player.objects.filter(pk=number, is_active=True).first()
    if player is None or not (default_token_generator.check_token(player, proof) or is_welcome_proof(player, proof)):
        raise spent_link()
    return player


def reset_password(*, token: str, new_password: str) -> Player:
    player = owner_of_link(token)
    _replace_password(player, new_password)
    return player


def _replace_password(player: Player, password: str) -> None:
    """Sessions end by themselves when the hash changes. Tokens go too, since a thief may have made one."""
    hashed = hash_new_password(password)
    with transaction.atomic():
        unchanged = Player.objects.filter(pk=player.pk, password=player.password, is_active=True)
        if not unchanged.update(password=hashed, is_guest=False):
            raise Refusal("password_changed", _("The password was changed a moment ago. Sign in with the new one."))
        revoke_all_tokens(player)
    player.password, player.is_guest = hashed, False
