"""Notifications by email: whatever is waiting goes into one message."""

import logging
from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.smtp import is_final
from clans.models import Player, SiteSettings
from core import clock
from core.actions.jobs import job
from core.actions.refusals import Missing, refusal_of
from notifications import pacing
from notifications.battle_lines import lines_of
from notifications.choices import Choices, check_email, quiet_ends, save_choices, zone_of
from notifications.inbox import event_path, notifications_of
from notifications.models import Mailbox, Notification

logger = logging.getLogger(__name__)

BETWEEN_EMAILS = timedelta(minutes=5)
MOST_LISTED = 30
LONGEST_SUBJECT = 150
_SIGNER_SALT = "unsubscribe"


@job("mail", queue="background", lease_seconds=pacing.LEASE_SECONDS)
def mail_timer(player_id: int) -> None:
    outlet = Mailbox.objects.filter(pk=player_id)
    mailbox = outlet.select_related("player").first()
    if mailbox is None:
        return
    if morning := quiet_ends(mailbox, clock.now()):
        mail_timer.schedule(player_id, morning)
    elif pacing.claim(outlet, mail_timer):
        pause = _send_waiting(mailbox)
        outlet.update(failures=mailbox.failures)
        pacing.release(outlet, mail_timer, pause, waiting=Notification.objects.filter(player=player_id, unmailed=True))


@transaction.atomic
def change_choices(*, player: Player, choices: Choices) -> None:
    """Save them, and let held mail follow the new quiet hours."""
    save_choices(player=player, choices=choices)
    mail_timer.schedule(player.pk)


def unsubscribe_token(player: Player) -> str:
    return signing.Signer(salt=_SIGNER_SALT).sign(str(player.pk))


def subscriber(token: str) -> Player:
    try:
        return Player.objects.get(pk=signing.Signer(salt=_SIGNER_SALT).unsign(token))
    except (signing.BadSignature, Player.DoesNotExist):
        raise Missing("bad_link", _("This link is not complete. Copy all of it from the email.")) from None


def _send_waiting(mailbox: Mailbox) -> timedelta:
    """Returns the pause before the next email."""
    player = mailbox.player
    waiting = Notification.objects.filter(player=player, unmailed=True)
    newest = waiting.order_by("-pk").values_list("pk", flat=True).first() or 0
    news = notifications_of(player).filter(unmailed=True, pk__lte=newest)
    listed = list(news[:MOST_LISTED]) if player.is_active and not refusal_of(check_email, player) else []
    try:
        if listed:
            _message(player, listed, news.count()).send()
    except OSError as error:
        logger.warning("The email for player %s was not taken: %s", player.pk, type(error).__name__)
        mailbox.failures += 1
        if mailbox.failures < pacing.MOST_FAILURES and not is_final(error):
            return pacing.backoff(mailbox.failures)
    mailbox.failures = 0
    waiting.filter(pk__lte=newest).update(unmailed=False)
    return BETWEEN_EMAILS if listed else timedelta()


def _message(player: Player, listed: list[Notification], total: int) -> EmailMessage:
    site, root = SiteSettings.read().name, settings.SITE_URL
    unsubscribe = f"{root}{reverse('unsubscribe')}?token={unsubscribe_token(player)}"
    with translation.override(player.mail_language), timezone.override(zone_of(player)):
        told = zip(reversed(listed), reversed(lines_of(listed)), strict=True)
        lines = [(it.event.created_at, _one_line(line.text), root + event_path(it.event)) for it, line in told]
        summary = ngettext("%(count)s notification", "%(count)s notifications", total) % {"count": total}
        subject = Truncator(_one_line(f"{site}: {lines[0][1] if total == 1 else summary}")).chars(LONGEST_SUBJECT)
        context = {"player": player, "lines": lines, "more": total - len(listed), "root": root}
        body = render_to_string("notifications/mail.txt", {**context, "unsubscribe": unsubscribe})
    headers = {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    return EmailMessage(subject, body.strip(), to=[player.email], headers=headers)


def _one_line(text: str) -> str:
    return " ".join(text.split())
