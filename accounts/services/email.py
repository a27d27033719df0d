"""A player's email address, and recovery through it. Only a confirmed address is stored on the player."""

from urllib.parse import urlencode

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.limits import LETTERS_BY_ADDRESS, LETTERS_BY_MAILBOX, LETTERS_BY_PLAYER
from accounts.models import QueuedEmail
from accounts.services.passwords import password_link, require_not_guest, require_owner, spent_link
from accounts.services.welcome import LINK_LASTS, unclaimed_players, welcome_link
from accounts.smtp import hand_over, next_try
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
    message, what = _letter(queued), f"Waiting email {queued.pk}"
    problem = hand_over(message, what) if message else ""
    if problem and (again_at := next_try(queued.queued_at, what)):
        QueuedEmail.objects.filter(pk=queued.pk).update(problem=problem)
        send_queued_email.schedule(queued.pk, again_at)
    else:
        queued.delete()


@job("welcome", queue="background", lease_seconds=60)
def send_welcome_email(player_id: int) -> None:
    """Send a player whom a roster brought in the link to their account."""
    if player := unclaimed_players().exclude(email="").filter(pk=player_id).first():
        with transaction.atomic():
            queued, _created = QueuedEmail.objects.get_or_create(player=player, is_welcome=True, email=player.email)
            send_queued_email.schedule(queued.pk)


def _queue(queued: QueuedEmail) -> None:
    LETTERS_BY_MAILBOX.use(queued.email.casefold())
    with transaction.atomic():
        queued.save()
        send_queued_email.schedule(queued.pk)


def _letter(queued: QueuedEmail) -> EmailMessage | None:
    """None if there is nobody to write to any more."""
    if queued.player is None:
        return _recovery(queued.email)
    with translation.override(queued.player.mail_language):
        return (_welcome if queued.is_welcome else _confirmation)(queued.player, queued.email)


def _welcome(player: Player, email: str) -> EmailMessage | None:
    if not unclaimed_players().filter(pk=player.pk, email=email).exists():
        return None
    facts = {"name": player.username, "clan": player.clan, "link": welcome_link(player), "days": LINK_LASTS.days}
    return _message(_("Your account is ready"), "accounts/mail/welcome.txt", email, **facts)


def _confirmation(player: Player, email: str) -> EmailMessage:
    query = urlencode({"token": signing.dumps(email, salt=_salt(player))})
    facts = {"name": player.username, "link": f"{settings.SITE_URL}{reverse('confirm-email')}?{query}"}
    return _message(_("Confirm your email address"), "accounts/mail/confirmation.txt", email, **facts)


def _recovery(email: str) -> EmailMessage | None:
    players = list(
        Player.objects.filter(email__iexact=email, is_active=True).order_by("pk")[:MOST_ACCOUNTS_IN_A_LETTER]
    )
    # Letters go to the stored address: another one may equal it only after case folding.
    players = [player for player in players if player.email.lower() == players[0].email.lower()]
    if not players:
        return None
    accounts = [(player.username, password_link(player=player)) for player in players]
    with translation.override(players[0].mail_language):
        subject = _("Your name and a new password")
        return _message(subject, "accounts/mail/recovery.txt", players[0].email, accounts=accounts)


def _message(subject: str, template: str, email: str, **context: object) -> EmailMessage:
    site = " ".join(SiteSettings.read().name.split())
    return EmailMessage(f"{site}: {subject}", render_to_string(template, {"site": site, **context}).strip(), to=[email])


def _salt(player: Player) -> str:
    """A link lapses when the player's password or address changes."""
    return f"email {player.pk} {player.get_session_auth_hash()} {player.email}"


def _store_email(player: Player, email: str) -> None:
    player.email = email
    Player.objects.filter(pk=player.pk, is_active=True).update(email=email)
