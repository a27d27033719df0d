"""Writing and sending the emails about an account: its welcome, a confirmation, and recovery."""

from urllib.parse import urlencode

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import QueuedEmail
from accounts.services.passwords import password_link
from accounts.services.welcome import LINK_LASTS, unclaimed_players, welcome_link
from accounts.smtp import hand_over, next_try
from clans.models import Player, SiteSettings
from core.actions.jobs import job

MOST_ACCOUNTS_IN_A_LETTER = 10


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
    query = urlencode({"token": signing.dumps(email, salt=confirmation_salt(player))})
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


def confirmation_salt(player: Player) -> str:
    """A link lapses when the player's password or address changes."""
    return f"email {player.pk} {player.get_session_auth_hash()} {player.email}"
