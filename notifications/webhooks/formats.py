"""Events as a message for Discord, or as signed JSON."""

import hashlib
import hmac
import json
from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

from django.conf import settings
from django.utils import translation

from battles.matches.selectors.announcements import announcement, matches_of_events
from core import clock
from core.events import event_text
from core.models import Event, Season
from notifications.discord.api import user_agent
from notifications.discord.digest import digest_body
from notifications.discord.lines import EventLines
from notifications.discord.text import lines_that_fit, message
from notifications.inbox import event_path
from notifications.models import Webhook

MOST_EVENTS = 50


class Message(NamedTuple):
    body: bytes
    headers: dict[str, str]
    # How many of the events it holds, from the first.
    events: int


def compose(webhook: Webhook, events: Sequence[Event]) -> Message:
    with translation.override(webhook.language):
        return (
            _for_discord(events, webhook.clan_id)
            if webhook.format == Webhook.Format.DISCORD
            else _signed(events, webhook.secret)
        )


def compose_digest(webhook: Webhook, events: Sequence[Event], season: Season | None) -> Message:
    with translation.override(webhook.language):
        body, content_type = digest_body(events, season)
    return Message(body, user_agent() | {"Content-Type": content_type}, len(events))


def _for_discord(events: Sequence[Event], clan_id: int | None) -> Message:
    about, mentions = EventLines(events), []

    def line(event: Event) -> str:
        mentions.append(about.who_must_act(event, clan_id))
        return about.line(event, mentions[-1])

    lines = lines_that_fit(map(line, events))
    document = message("\n".join(lines), chain.from_iterable(mentions[: len(lines)]))
    return Message(json.dumps(document).encode(), user_agent(), len(lines))


def _signed(events: Sequence[Event], secret: str) -> Message:
    about = {event: {"match": announcement(match)} for event, match in matches_of_events(events).items()}
    documents = [_document(event) | about.get(event.pk, {}) for event in events]
    body = json.dumps({"site": settings.SITE_URL, "events": documents}).encode()
    timestamp = str(int(clock.now().timestamp()))
    signature = hmac.new(secret.encode(), timestamp.encode() + b"." + body, hashlib.sha256).hexdigest()
    headers = {"X-PlanetWars-Timestamp": timestamp, "X-PlanetWars-Signature": f"sha256={signature}"}
    return Message(body, headers, len(events))


def _document(event: Event) -> dict[str, Any]:
    return {
        "id": event.pk,
        "kind": event.kind,
        "season": event.season_id,
        "turn": event.turn,
        "created_at": event.created_at.isoformat(),
        "text": event_text(event),
        "params": event.params,
        "link": settings.SITE_URL + event_path(event),
    }
