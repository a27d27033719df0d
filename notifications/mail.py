"""Notifications by email and as direct messages in Discord: whatever is waiting goes into one message."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.smtp import hand_over, next_try
from clans.models import Player, SiteSettings
from core import clock
from core.actions.jobs import job
from core.actions.refusals import Missing, refusal_of
from notifications import pacing
from notifications.battle_lines import lines_of
from notifications.choices import Choices, check_discord, check_email, quiet_ends, save_choices, waiting_for, zone_of
from notifications.discord.direct import send_direct_message
from notifications.inbox import event_path, notifications_of
from notifications.models import Channel, Mailbox, Notification

logger = logging.getLogger(__name__)

BETWEEN_EMAILS = timedelta(minutes=5)
BETWEEN_DIRECT_MESSAGES = timedelta(seconds=10)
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
        pause = max(_send_email(mailbox), _send_to_discord(mailbox))
        outlet.update(
            failures=mailbox.failures,
            email_failing_since=mailbox.email_failing_since,
            email_retry_at=mailbox.email_retry_at,
        )
        waiting = Notification.objects.filter(player=player_id, unmailed=True)
        if mailbox.email_retry_at:
            mail_timer.schedule(player_id, mailbox.email_retry_at)
            waiting = waiting_for(mailbox.player, Channel.DISCORD)
        pacing.release(outlet, mail_timer, pause, waiting=waiting)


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


def _send_email(mailbox: Mailbox) -> timedelta:
    """Returns the pause before the next message, and notes on the mailbox how it went."""
    if mailbox.email_retry_at and clock.now() < mailbox.email_retry_at:
        return timedelta()
    player, what = mailbox.player, f"The email for player {mailbox.pk}"
    waiting, listed, total = _news(player, Channel.EMAIL, check_email)
    since = mailbox.email_failing_since or clock.now()
    mailbox.email_retry_at = mailbox.email_failing_since = None
    if listed and hand_over(_message(player, listed, total), what) and (again_at := next_try(since, what)):
        mailbox.email_failing_since, mailbox.email_retry_at = since, again_at
        return timedelta()
    waiting.update(unmailed=False)
    return BETWEEN_EMAILS if listed else timedelta()


def _send_to_discord(mailbox: Mailbox) -> timedelta:
    """Like `_send_email`. No other try helps when the player allows no direct messages."""
    player = mailbox.player
    waiting, listed, total = _news(player, Channel.DISCORD, check_discord)
    failures, mailbox.failures = mailbox.failures + 1, 0
    if listed:
        with translation.override(player.mail_language):
            answer = send_direct_message(player, [notification.event for notification in listed], total)
        if not answer.ok:
            logger.warning("The direct message for player %s was not taken: %s", player.pk, answer.status)
        passing = answer.status is None or answer.status == 429 or answer.status >= 500
        if passing and failures < pacing.MOST_FAILURES:
            mailbox.failures = failures
            return max(answer.wait, pacing.backoff(failures))
    waiting.update(unmailed=False)
    return BETWEEN_DIRECT_MESSAGES if listed else timedelta()


def _news(
    player: Player, channel: Channel, check: Callable[[Player], object]
) -> tuple[QuerySet[Notification], list[Notification], int]:
    """What waits by now, those of it that one message lists, and how many it stands for."""
    waiting = waiting_for(player, channel)
    waiting = waiting.filter(pk__lte=waiting.order_by("-pk").values_list("pk", flat=True).first() or 0)
    news = notifications_of(player).filter(pk__in=waiting.values("pk"))
    listed = list(news[:MOST_LISTED]) if player.is_active and not refusal_of(check, player) else []
    return waiting, listed, news.count() if listed else 0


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
    headers = {"List-Unsubscribe": f"<{unsubscribe}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    return EmailMessage(subject, body.strip(), to=[player.email], headers=headers)


def _one_line(text: str) -> str:
    return " ".join(text.split())
