"""Notifications as direct messages from the site's application."""

from collections.abc import Sequence

from django.urls import reverse
from django.utils.translation import ngettext

from clans.models import Player
from core.models import Event
from notifications.discord import api
from notifications.discord.buttons import components, join_button, match_buttons
from notifications.discord.lines import EventLines
from notifications.discord.text import LONGEST_CONTENT, ROOM_FOR_A_LINK, discord_link, lines_that_fit, message
from notifications.webhooks.transport import Answer


def send_direct_message(player: Player, events: Sequence[Event], total: int) -> Answer:
    """One message in the active language, newest first, with a link to those of `total` that do not fit."""
    channel = api.call("POST", "/users/@me/channels", {"recipient_id": player.discord_id})
    if not (channel.ok and str(channel_id := channel.document.get("id")).isdecimal()):
        return channel if not channel.ok else Answer(None)
    about = EventLines(events)
    lines = lines_that_fit(map(about.line, events), LONGEST_CONTENT - ROOM_FOR_A_LINK)
    shown = events[: len(lines)]
    if more := total - len(lines):
        label = ngettext("%(count)s more in your inbox", "%(count)s more in your inbox", more) % {"count": more}
        lines.append(discord_link(label, reverse("inbox")))
    buttons = [join_button(attack) for event in shown if (attack := about.attack_of(event))]
    buttons += [
        it for event in shown if event.pk in about.matches for it in match_buttons(about.matches[event.pk], player)
    ]
    document = message("\n".join(lines)) | {"components": components(buttons)}
    return api.call("POST", f"/channels/{channel_id}/messages", document)
