"""Sending a webhook's waiting events, oldest first and one message a run."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.db.models import QuerySet

from clans.models import Player
from core import clock
from core.actions.current_season import current_season
from core.actions.gate import ALWAYS, action
from core.actions.jobs import job
from core.actions.refusals import Refusal
from core.events import record
from notifications import events, pacing
from notifications.discord import api
from notifications.discord.digest import digest_time
from notifications.models import Delivery, Webhook
from notifications.webhooks import formats, transport
from notifications.webhooks.addresses import allowed_address

Problem = Webhook.Problem

# Lets a turn's news gather into few messages.
BETWEEN_MESSAGES = timedelta(seconds=2)
_FOR_GOOD = (Problem.GONE, Problem.REDIRECT, Problem.NOT_ALLOWED, Problem.KEEPER_LEFT, Problem.FORUM)
MOST_EVENTS_A_DIGEST = 2000
LOOK_AT_DIGEST_AFTER = timedelta(minutes=1)


@job("webhook", queue="background", lease_seconds=pacing.LEASE_SECONDS)
def webhook_timer(webhook_id: int) -> None:
    outlet = Webhook.objects.filter(pk=webhook_id, active=True)
    waiting = Delivery.objects.filter(webhook=webhook_id).select_related("event").order_by("event_id")
    if not pacing.claim(outlet, webhook_timer):
        return
    if digested := outlet.exclude(rhythm="").first():
        pacing.release(outlet, webhook_timer, _send_digest(digested, waiting), waiting=waiting)
        return
    # Events before the keeper: none that happened after the keeper left can then slip through.
    deliveries = list(waiting[: formats.MOST_EVENTS])
    webhook = outlet.select_related("keeper").first()
    pause = _send(webhook, deliveries) if webhook and deliveries else timedelta()
    pacing.release(outlet, webhook_timer, pause, waiting=waiting)


def _send_digest(webhook: Webhook, waiting: QuerySet[Delivery]) -> timedelta:
    """Only a test goes out by itself."""
    if tests := list(waiting.filter(event__kind=events.WEBHOOK_TEST.key)):
        return _send(webhook, tests)
    if (oldest := waiting.first()) is None:
        return timedelta()
    season = current_season()
    if (wait := digest_time(webhook, oldest.event, season) - clock.now()) > timedelta():
        # A turn by hand, or the season's end, may bring it forward.
        return min(wait, LOOK_AT_DIGEST_AFTER)
    deliveries = list(waiting[:MOST_EVENTS_A_DIGEST])
    pause = _send(webhook, deliveries, partial(formats.compose_digest, season=season))
    if not waiting.filter(pk=oldest.pk).exists():
        Webhook.objects.filter(pk=webhook.pk).update(
            summed_up_at=clock.now(), summed_up_turn=season.turn if season else 0
        )
    return pause


def _send(
    webhook: Webhook, deliveries: list[Delivery], compose: Callable[..., formats.Message] = formats.compose
) -> timedelta:
    """Returns the pause before the next message."""
    keeper = webhook.keeper
    if webhook.clan_id and not (keeper and keeper.is_active and keeper.clan_id == webhook.clan_id):
        return _failed(webhook, Problem.KEEPER_LEFT)
    try:
        address = allowed_address(webhook.url, settings.WEBHOOK_HOSTS)
    except Refusal:
        return _failed(webhook, Problem.NOT_ALLOWED)
    message = compose(webhook, [delivery.event for delivery in deliveries])
    address = api.webhook_address(address) if webhook.format == Webhook.Format.DISCORD else address
    answer = transport.post(address, message.body, message.headers)
    if answer.status == 429:
        Webhook.objects.filter(pk=webhook.pk).update(failures=0)
        return max(answer.wait, BETWEEN_MESSAGES) if answer.wait else pacing.FIRST_RETRY
    problem, sent = _problem(answer), deliveries[: message.events]
    # A rejected message would be rejected again, and hold up all after it.
    if problem in (None, Problem.REJECTED):
        Delivery.objects.filter(pk__in=[delivery.pk for delivery in sent]).delete()
    if problem:
        return max(answer.wait, _failed(webhook, problem))
    Webhook.objects.filter(pk=webhook.pk).update(failures=0, problem="", delivered_at=clock.now())
    if webhook.problem or any(delivery.event.kind == events.WEBHOOK_TEST.key for delivery in sent):
        _announce(webhook_id=webhook.pk)
    return max(answer.wait, BETWEEN_MESSAGES)


def _problem(answer: transport.Answer) -> Problem | None:
    status, code = answer.status, answer.document.get("code")
    if code == api.BLOCKED_BY_CLOUDFLARE:
        return Problem.BLOCKED
    if code == api.FORUM_NEEDS_A_THREAD:
        return Problem.FORUM
    if status is None or status == 408 or not 200 <= status < 500:
        return Problem.UNREACHABLE
    if status in (401, 403, 404, 410):
        return Problem.GONE
    return {2: None, 3: Problem.REDIRECT, 4: Problem.REJECTED}[status // 100]


def _failed(webhook: Webhook, problem: Problem) -> timedelta:
    failures = webhook.failures + 1
    Webhook.objects.filter(pk=webhook.pk).update(failures=failures, problem=problem)
    if problem in _FOR_GOOD or failures >= pacing.MOST_FAILURES:
        _switch_off(webhook_id=webhook.pk)
    elif problem != webhook.problem:
        _announce(webhook_id=webhook.pk)
    return pacing.backoff(failures)


@action(when=ALWAYS)
def _announce(*, webhook_id: int) -> None:
    """Refresh the clan's open settings page."""
    if clan_id := Webhook.objects.filter(pk=webhook_id).values_list("clan_id", flat=True).first():
        record(events.WEBHOOK_CHANGED, to_clan=clan_id)


@action(when=ALWAYS)
def _switch_off(*, webhook_id: int) -> None:
    webhook = Webhook.objects.filter(pk=webhook_id, active=True).select_related("clan").first()
    if webhook is None:
        return
    Webhook.objects.filter(pk=webhook_id).update(active=False)
    webhook.deliveries.all().delete()
    people = Player.objects.filter(is_active=True).order_by("pk")
    if webhook.clan is None:
        for player in people.filter(is_staff=True):
            if player.is_superuser or player.pk == webhook.keeper_id:
                record(events.PUBLIC_WEBHOOK_OFF, to_player=player.pk)
        return
    for player in people.filter(clan=webhook.clan):
        if player.is_officer:
            record(events.CLAN_WEBHOOK_OFF, to_player=player.pk, clan=webhook.clan)
