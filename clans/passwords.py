"""Joining passwords. Hashing is slow, so callers do it before the gate and pass on the result."""

import unicodedata

from django.contrib.auth.hashers import check_password, make_password
from django.utils.translation import gettext as _

from clans.models import Clan, Player
from clans.texts import require_printable
from core.actions.refusals import Forbidden, Malformed
from core.web.limits import Limit

LONGEST_PASSWORD = 128

CHANGES = Limit("clan-password-changes", most=20, seconds=600)
TRIES = Limit("clan-password-tries", most=10, seconds=600)
# Accounts are free, so guesses are also counted by where they come from.
MISSES = Limit("clan-password-misses", most=30, seconds=600)


def hash_password(player: Player, password: str) -> str:
    """What `found_clan` and `edit_clan` take as `password_hash`. It is empty for a clan open to all."""
    if not (password := _normal(password)):
        return ""
    CHANGES.use(player.pk)
    return make_password(password)


def prove_password(player: Player, clan: Clan, password: str, address: str) -> str:
    """What `join_clan` takes as `proof`: the hash that was matched, so that a change in between is noticed."""
    if not (password := _normal(password)) or not clan.has_password:
        return ""
    MISSES.check(address)
    TRIES.use(player.pk)
    if not check_password(password, clan.password):
        MISSES.use(address)
        raise Forbidden("wrong_password", _("That is not the password of %(clan)s."), clan=clan)
    return clan.password


def require_proof(clan: Clan, proof: str) -> None:
    if clan.has_password and proof != clan.password:
        raise Forbidden("password_needed", _("Joining %(clan)s takes its password."), clan=clan)


def _normal(password: str) -> str:
    """Passwords are copied from chats, so stray spaces and Unicode form do not count."""
    if len(password) > LONGEST_PASSWORD:
        raise Malformed("invalid_password", _("A password has at most %(most)s characters."), most=LONGEST_PASSWORD)
    require_printable(password)
    return unicodedata.normalize("NFKC", password).strip()
