"""One message a turn or a day for the public channel, with the map's picture, in place of single events."""

import json
from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from urllib3 import encode_multipart_formdata

from battles.events import ATTACK_WON, BATTLE_CALLED_OFF, BATTLE_RESULTS, BATTLE_STARTS, INSURGENTS_WON, MATCH_DRAWN
from campaign.picture.png import map_png
from core import clock
from core.events import event_text
from core.models import Event, Season
from notifications.discord.text import discord_text, lines_and_link, message, season_heading
from notifications.models import Webhook

# Battles on autopilot are over by then.
AFTER_THE_TURN = timedelta(minutes=1)
_FOUGHT = {kind.key for kind in BATTLE_RESULTS if kind is not BATTLE_CALLED_OFF}
_COUNTED = _FOUGHT | {kind.key for kind in BATTLE_STARTS}


def digest_time(webhook: Webhook, oldest: Event, season: Season | None) -> datetime:
    """When the digest that begins with this event is due. Nothing waits while no turns fall."""
    now = clock.now()
    if not (season and season.status == Season.Status.RUNNING and season.next_turn_at):
        return now
    if webhook.rhythm == Webhook.Digest.DAY:
        return webhook.summed_up_at + timedelta(days=1) if webhook.summed_up_at else now
    if webhook.summed_up_at is None or webhook.summed_up_turn != season.turn:
        return min(oldest.created_at + AFTER_THE_TURN, season.next_turn_at - timedelta(seconds=1))
    return season.next_turn_at + AFTER_THE_TURN


def digest_body(events: Sequence[Event], season: Season | None) -> tuple[bytes, str]:
    """In the active language, with its content type."""
    kinds = Counter(event.kind for event in events)
    lines = [season_heading(season)] if season else []
    if fought := sum(kinds[key] for key in _FOUGHT):
        battles = ngettext(
            "%(count)s battle was fought. Won by attackers: %(won)s.",
            "%(count)s battles were fought. Won by attackers: %(won)s.",
            fought,
        )
        lines.append(battles % {"count": fought, "won": kinds[ATTACK_WON.key] + kinds[INSURGENTS_WON.key]})
    if drawn := kinds[MATCH_DRAWN.key]:
        lines.append(_("Draws: %(count)s.") % {"count": drawn})
    lines += [event_text(event, discord_text) for event in reversed(events) if event.kind not in _COUNTED]
    document = message(lines_and_link(lines, _("The map and all the news"), reverse("galaxy")))
    if season is None:
        return json.dumps(document).encode(), "application/json"
    document["attachments"] = [{"id": "0", "filename": "map.png"}]
    parts = {"payload_json": json.dumps(document), "files[0]": ("map.png", map_png(season), "image/png")}
    return encode_multipart_formdata(parts)  # type: ignore[arg-type]
