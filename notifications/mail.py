"""Notifications by email and as direct messages in Discord: whatever is waiting goes into one message."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import translation

from accounts.smtp import hand_over, next_try
from clans.models import Player
from core import clock
from core.actions.jobs import job
from core.actions.refusals import refusal_of
from notifications import pacing
from notifications.choices import Choices, check_discord, check_email, quiet_ends, save_choices, waiting_for
from notifications.discord.direct import send_direct_message
from notifications.inbox import notifications_of
from notifications.letters import compose_letter
from notifications.models import Channel, Mailbox, Notification

logger = logging.getLogger(__name__)

BETWEEN_EMAILS = timedelta(minutes=5)
BETWEEN_DIRECT_MESSAGES = timedelta(seconds=10)
MOST_LISTED = 30


@job("mail", queue="background", lease_seconds=pacing.LEASE_SECONDS)
def mail_timer(player_id: int) -> None:
    outlet = Mailbox.objects.filter(pk=player_id)
    mailbox = outlet.select_related("player").first()
    if mailbox is None:
        return
    if morning := quiet_ends(mailbox, clock.now()):
        mail_timer.schedule(player_id, morning)
    elif pacing.claim(outlet, mail_timer):
        _send_email(mailbox)
        pause = _send_to_discord(mailbox)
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


def _send_email(mailbox: Mailbox) -> None:
    """Notes on the mailbox when the next may go. That time is email's own, so that Discord need not wait for it."""
    if mailbox.email_retry_at and clock.now() < mailbox.email_retry_at:
        return
    player, what = mailbox.player, f"The email for player {mailbox.pk}"
    waiting, listed, total = _news(player, Channel.EMAIL, check_email)
    since = mailbox.email_failing_since or clock.now()
    mailbox.email_retry_at = mailbox.email_failing_since = None
    if listed and hand_over(compose_letter(player, listed, total), what) and (again_at := next_try(since, what)):
        mailbox.email_failing_since, mailbox.email_retry_at = since, again_at
        return
    waiting.update(unmailed=False)
    mailbox.email_retry_at = clock.now() + BETWEEN_EMAILS if listed else None


def _send_to_discord(mailbox: Mailbox) -> timedelta:
    """Returns the pause before the next message. No other try helps when the player allows no direct messages."""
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
