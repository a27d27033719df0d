"""A player's email address, and recovery through it. Only a confirmed address is stored on the player."""

from django.conf import settings
from django.core import signing
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.limits import LETTERS_BY_ADDRESS, LETTERS_BY_MAILBOX, LETTERS_BY_PLAYER
from accounts.models import QueuedEmail
from accounts.services.letters import confirmation_salt, send_queued_email
from accounts.services.passwords import require_not_guest, require_owner, spent_link
from clans.models import Player
from core.actions.refusals import Refusal


def require_email() -> None:
    if not settings.EMAIL_ENABLED:
        raise Refusal("no_email", _("This site sends no email. The organiser can give you a link for a new password."))


def change_email(*, player: Player, password: str, email: str) -> None:
    """Remove the address, or send a new one the link that confirms it."""
    require_not_guest(player)
    require_owner(player, password)
    if not email:
        _store_email(player, "")
        return
    require_email()
    LETTERS_BY_PLAYER.use(player.pk)
    _queue(QueuedEmail(email=email, player=player))


def email_to_confirm(player: Player, token: str) -> str:
    try:
        return signing.loads(token, salt=confirmation_salt(player), max_age=settings.PASSWORD_RESET_TIMEOUT)
    except signing.BadSignature:
        raise spent_link() from None


def confirm_email(*, player: Player, token: str) -> None:
    _store_email(player, email_to_confirm(player, token))


def request_recovery(*, email: str, address: str) -> None:
    """Only the worker looks the address up, so neither the answer nor its speed tells who is registered."""
    require_email()
    LETTERS_BY_ADDRESS.use(address)
    _queue(QueuedEmail(email=email))


def _queue(queued: QueuedEmail) -> None:
    LETTERS_BY_MAILBOX.use(queued.email.casefold())
    with transaction.atomic():
        queued.save()
        send_queued_email.schedule(queued.pk)


def _store_email(player: Player, email: str) -> None:
    player.email = email
    Player.objects.filter(pk=player.pk, is_active=True).update(email=email)
