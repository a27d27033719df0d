"""Events as a message for Discord, or as signed JSON."""

import hashlib
import hmac
import json
import re
import string
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from core import clock
from core.events import event_text
from core.models import Event
from notifications.inbox import event_path
from notifications.models import Webhook

MOST_EVENTS = 50
DISCORD_LONGEST_CONTENT = 2000
DISCORD_SUPPRESS_EMBEDS = 1 << 2
_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")


class Message(NamedTuple):
    body: bytes
    headers: dict[str, str]
    # How many of the events it holds, from the first.
    events: int


def compose(webhook: Webhook, events: Sequence[Event]) -> Message:
    with translation.override(webhook.language):
        return _for_discord(events) if webhook.format == Webhook.Format.DISCORD else _signed(events, webhook.secret)


def discord_text(name: str) -> str:
    """A name that Discord shows as it is: no Markdown, link, emoji code or mention."""
    return _PUNCTUATION.sub(r"\\\g<0>", " ".join(name.split())).replace("@", "@\N{ZERO WIDTH SPACE}")


def _for_discord(events: Sequence[Event]) -> Message:
    lines: list[str] = []
    for event in events:
        line = f"{event_text(event, discord_text)} [{_('Open')}](<{settings.SITE_URL}{event_path(event)}>)"
        if markdown := event.params.get("markdown"):
            line += f"\n{_shortened(markdown, DISCORD_LONGEST_CONTENT - len(_units(line)) // 2 - 1)}"
        if lines and len(_units("\n".join([*lines, line]))) > 2 * DISCORD_LONGEST_CONTENT:
            break
        lines.append(line)
    content = _units("\n".join(lines))[: 2 * DISCORD_LONGEST_CONTENT].decode("utf-16-le", errors="ignore")
    document = {"content": content, "allowed_mentions": {"parse": []}, "flags": DISCORD_SUPPRESS_EMBEDS}
    return Message(json.dumps(document).encode(), {}, len(lines))


def _shortened(markdown: str, most_units: int) -> str:
    """The organiser's Markdown, which Discord shows as such. The link before it leads to the whole."""
    if len(_units(markdown)) <= 2 * most_units:
        return markdown
    return _units(markdown)[: 2 * (most_units - 1)].decode("utf-16-le", errors="ignore") + "…"


def _units(text: str) -> bytes:
    """Two bytes a UTF-16 unit, which is the strictest way to count characters."""
    return text.encode("utf-16-le", errors="replace")


def _signed(events: Sequence[Event], secret: str) -> Message:
    body = json.dumps({"site": settings.SITE_URL, "events": [_document(event) for event in events]}).encode()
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
