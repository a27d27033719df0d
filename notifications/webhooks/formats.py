"""Events as a message for Discord, or as signed JSON."""

import hashlib
import hmac
import json
import re
import string
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from battles.events import BATTLE_STARTS
from battles.matches.events import MATCH_READY, TIME_AGREED
from battles.matches.selectors.announcements import announcement, announcement_line, matches_of_events
from core import clock
from core.events import event_text
from core.models import Event
from notifications.inbox import event_path
from notifications.models import Webhook

MOST_EVENTS = 50
DISCORD_LONGEST_CONTENT = 2000
DISCORD_SUPPRESS_EMBEDS = 1 << 2
_ANNOUNCEMENTS = {kind.key for kind in (*BATTLE_STARTS, MATCH_READY, TIME_AGREED)}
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
    matches = matches_of_events(event for event in events if event.kind in _ANNOUNCEMENTS)
    for event in events:
        line = event_text(event, discord_text)
        if match := matches.get(event.pk):
            line += " " + announcement_line(match, discord_text, _discord_time)
        line += f" [{_('Open')}](<{settings.SITE_URL}{event_path(event)}>)"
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


def _discord_time(moment: datetime) -> str:
    """Discord shows it in each reader's own time zone."""
    return f"<t:{int(moment.timestamp())}:f>"


def _units(text: str) -> bytes:
    """Two bytes a UTF-16 unit, which is the strictest way to count characters."""
    return text.encode("utf-16-le", errors="replace")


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
