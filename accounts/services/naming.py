"""Giving a player a name that nobody else has."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from clans.models import Player
from clans.usernames import tidy_username, validate_username
from core.actions.gate import ALWAYS, action
from core.actions.refusals import Malformed, Refusal
from core.events import rename_in_events
from core.text.names import name_key


def free_username(typed: str, owner: Player | None = None) -> str:
    """The name as it would be stored, if it is valid and nobody but `owner` has it."""
    name = tidy_username(typed)
    try:
        validate_username(name)
    except ValidationError as error:
        raise Malformed("invalid_name", error.messages[0]) from None
    if Player.objects.filter(username_key=name_key(name)).exclude(pk=owner.pk if owner else 0).exists():
        raise Refusal("name_taken", _("The name %(name)s is taken."), name=name)
    return name


@contextmanager
def claiming(name: str) -> Iterator[None]:
    """A transaction that stores a name. Of two that race for it, the unique index refuses the second."""
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        free_username(name)
        raise


def store_username(player: Player, name: str) -> None:
    with claiming(name):
        player.username = name
        player.save(update_fields=["username", "username_key"])
        rename_in_events(player)


@action(when=ALWAYS, by_anyone=True)
def rename_player(*, player: Player, username: str) -> Player:
    require_not_deleted(player)
    store_username(player, free_username(username, player))
    return player


def require_not_deleted(player: Player) -> None:
    if player.closure == Player.Closure.DELETED:
        raise Refusal("account_deleted", _("This account has been deleted."))
