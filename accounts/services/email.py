"""A player's email address, and recovery through it. Only a confirmed address is stored on the player."""

from urllib.parse import urlencode

from django.conf import settings
from django.core import signing
from django.core.mail import send_mail
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.limits import LETTERS_BY_ADDRESS, LETTERS_BY_MAILBOX, LETTERS_BY_PLAYER
from accounts.models import QueuedEmail
from accounts.services.passwords import password_link, require_not_guest, require_owner, spent_link
from accounts.services.welcome import LINK_LASTS, unclaimed_players, welcome_link
from accounts.smtp import is_final
from clans.models import Player, SiteSettings
from core.actions.jobs import job
from core.actions.refusals import Refusal

MOST_ACCOUNTS_IN_A_LETTER = 10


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
        return signing.loads(token, salt=_salt(player), max_age=settings.PASSWORD_RESET_TIMEOUT)
    except signing.BadSignature:
        raise spent_link() from None


def confirm_email(*, player: Player, token: str) -> None:
    _store_email(player, email_to_confirm(player, token))


def request_recovery(*, email: str, address: str) -> None:
    """Only the worker looks the address up, so neither the answer nor its speed tells who is registered."""
    require_email()
    LETTERS_BY_ADDRESS.use(address)
    _queue(QueuedEmail(email=email))


@job("letter", queue="background", lease_seconds=60)
def send_queued_email(email_id: int) -> None:
    queued = QueuedEmail.objects.select_related("player").filter(pk=email_id).first()
    if queued is None:
        return
    try:
        if queued.player:
            _send_confirmation(queued.player, queued.email)
        else:
            _send_recovery(queued.email)
    except OSError as error:
        if not is_final(error):
            raise
    queued.delete()


@job("welcome", queue="background", lease_seconds=60)
def send_welcome_email(player_id: int) -> None:
    """Send a player whom a roster brought in the link to their account."""
    player = unclaimed_players().exclude(email="").filter(pk=player_id).first()
    if player is None:
        return
    facts = {"name": player.username, "clan": player.clan, "link": welcome_link(player), "days": LINK_LASTS.days}
    try:
        with translation.override(player.mail_language):
            _send(_("Your account is ready"), "accounts/mail/welcome.txt", player.email, **facts)
    except OSError as error:
        if not is_final(error):
            raise


def _queue(queued: QueuedEmail) -> None:
    LETTERS_BY_MAILBOX.use(queued.email.casefold())
    with transaction.atomic():
        queued.save()
        send_queued_email.schedule(queued.pk)


def _send_confirmation(player: Player, email: str) -> None:
    query = urlencode({"token": signing.dumps(email, salt=_salt(player))})
    link = f"{settings.SITE_URL}{reverse('confirm-email')}?{query}"
    with translation.override(player.mail_language):
        _send(_("Confirm your email address"), "accounts/mail/confirmation.txt", email, name=player.username, link=link)


def _send_recovery(email: str) -> None:
    players = list(
        Player.objects.filter(email__iexact=email, is_active=True).order_by("pk")[:MOST_ACCOUNTS_IN_A_LETTER]
    )
    # Letters go to the stored address: another one may equal it only after case folding.
    players = [player for player in players if player.email.lower() == players[0].email.lower()]
    if players:
        accounts = [(player.username, password_link(player=player)) for player in players]
        with translation.override(players[0].mail_language):
            _send(_("Your name and a new password"), "accounts/mail/recovery.txt", players[0].email, accounts=accounts)


def _send(subject: str, template: str, email: str, **context: object) -> None:
    site = " ".join(SiteSettings.read().name.split())
    send_mail(f"{site}: {subject}", render_to_string(template, {"site": site, **context}).strip(), None, [email])


def _salt(player: Player) -> str:
    """A link lapses when the player's password or address changes."""
    return f"email {player.pk} {player.get_session_auth_hash()} {player.email}"


def _store_email(player: Player, email: str) -> None:
    player.email = email
    Player.objects.filter(pk=player.pk, is_active=True).update(email=email)
