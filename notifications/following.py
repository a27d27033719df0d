"""Turns an action's events into notifications and deliveries, in the action's own transaction.

This runs under the gate, so the database works out who is listening: one statement for all inboxes and one for all
webhooks, and none for events that concern nobody.
"""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.db import connection

from campaign.events import SHIPS_SENT
from campaign.models import Planet
from clans.models import Player
from core.events.writing import Recorded
from notifications import routing
from notifications.battle_lines import fold_into_results
from notifications.mail import mail_timer
from notifications.models import Channel, Delivery, Notification, TopicChoice, Webhook
from notifications.webhooks.delivery import webhook_timer

ROWS_A_STATEMENT = 500

# Both databases call the columns of VALUES column1, column2 and so on. Here: event, topic, player, clan, but.
_FILL_INBOXES = f"""
    INSERT INTO {Notification._meta.db_table} (player_id, event_id, topic, unread, unmailed)
    SELECT player.id, news.column1, news.column2, TRUE,
        COALESCE(
            (choice.channel = '{Channel.EMAIL}' AND player.email <> '' AND %s)
            OR (choice.channel = '{Channel.DISCORD}' AND player.discord_id <> '' AND %s),
            FALSE
        )
    FROM (VALUES {{rows}}) AS news
    JOIN {Player._meta.db_table} AS player ON player.id = news.column3 OR player.clan_id = news.column4
    LEFT JOIN {TopicChoice._meta.db_table} AS choice ON choice.player_id = player.id AND choice.topic = news.column2
    WHERE player.id <> news.column5 AND player.is_active AND NOT player.is_ai
        AND COALESCE(choice.channel <> '{Channel.OFF}', TRUE)
    ORDER BY news.column1
    RETURNING player_id, unmailed
"""
# Here: event, clan.
_QUEUE_DELIVERIES = f"""
    INSERT INTO {Delivery._meta.db_table} (webhook_id, event_id)
    SELECT webhook.id, news.column1
    FROM (VALUES {{rows}}) AS news
    JOIN {Webhook._meta.db_table} AS webhook ON COALESCE(webhook.clan_id, {routing.PUBLIC_WEBHOOK}) = news.column2
    WHERE webhook.active
    RETURNING webhook_id
"""


def notify(batch: list[Recorded]) -> None:
    holders = _holders(batch)
    personal = [
        (recorded.event.pk, topic.value, *addressee)
        for recorded in batch
        for topic, addressee in routing.inboxes(recorded, holders)
    ]
    filled = _run(_FILL_INBOXES, personal, settings.EMAIL_ENABLED, settings.DISCORD_BOT_ENABLED)
    if filled:
        fold_into_results(batch)
    for player_id in sorted({player_id for player_id, unmailed in filled if unmailed}):
        mail_timer.schedule(player_id)

    shared = [(recorded.event.pk, clan) for recorded in batch for clan in routing.webhooks(recorded)]
    for (webhook_id,) in sorted(set(_run(_QUEUE_DELIVERIES, shared))):
        webhook_timer.schedule(webhook_id)


def _holders(batch: list[Recorded]) -> routing.Holders:
    """A fleet's event is tagged with a second clan only if its planet has one."""
    planets = [
        planet
        for recorded in batch
        if recorded.event.kind == SHIPS_SENT.key and len(routing.tagged(recorded, "clan")) > 1
        for planet in routing.tagged(recorded, "planet")
    ]
    if not planets:
        return {}
    return {pk: clan for pk, clan in Planet.objects.filter(pk__in=planets).values_list("pk", "clan_id") if clan}


def _run(statement: str, rows: Sequence[tuple[int | str, ...]], *leading: bool) -> list[tuple[Any, ...]]:
    returned = []
    for start in range(0, len(rows), ROWS_A_STATEMENT):
        chunk = rows[start : start + ROWS_A_STATEMENT]
        places = ", ".join(f"({', '.join(['%s'] * len(row))})" for row in chunk)
        with connection.cursor() as cursor:
            cursor.execute(statement.format(rows=places), [*leading, *(value for row in chunk for value in row)])
            returned += cursor.fetchall()
    return returned
