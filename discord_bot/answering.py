"""Finds who is asking, and runs their command or button once."""

import json
import logging
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import JsonResponse
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.services.activity import note_use
from clans.models import Player
from core.actions.idempotency import answer_once
from core.actions.refusals import Malformed, Refusal
from core.processes.outages import CAUSES, note_failure
from core.web.limits import READS, WRITES
from discord_bot import completion, deeds, linking
from discord_bot.commands import COMMANDS
from discord_bot.interactions import Interaction, Kind, Reply
from notifications.discord.text import discord_link, discord_text

logger = logging.getLogger(__name__)


def is_public(interaction: Interaction) -> bool:
    """Whether the whole channel sees the answer."""
    command = COMMANDS.get(interaction.command.name)
    return interaction.type == Kind.COMMAND and command is not None and command.public


def answer(interaction: Interaction) -> dict[str, Any]:
    """A message, or the choices of a completion. Discord would show a failure as nothing, so it becomes a message."""
    with translation.override(_language(interaction.locale)):
        try:
            return _answer(interaction)
        except Refusal as refusal:
            text = discord_text(str(refusal))
        except Exception as error:
            logger.exception("Could not answer Discord's interaction %s", interaction.id)
            outage = note_failure(error)
            text = str(CAUSES[outage]) if outage else _("The site could not answer. Try again in a moment.")
        return {"choices": []} if interaction.type == Kind.COMPLETION else Reply(text).document()


def _answer(interaction: Interaction) -> dict[str, Any]:
    discord_id, command = interaction.discord_id, COMMANDS.get(interaction.command.name)
    (READS if interaction.type == Kind.COMPLETION else WRITES).use(f"discord {discord_id}")
    player = Player.objects.filter(discord_id=discord_id, is_active=True).first() if discord_id else None
    if player and player.language and not is_public(interaction):
        translation.activate(player.language)
    if interaction.type == Kind.COMPLETION:
        return {"choices": completion.choices(interaction.command, player)}
    if interaction.type != Kind.BUTTON and command is None:
        raise Malformed("unknown_command", _("The site does not know this command."))
    values = {option.name: option.value for option in interaction.command.options}
    if command and command.public:
        return command.run(**values).document()
    if command and command.run is linking.link:
        return linking.link(discord_id, str(values.get("code", ""))).document()
    if player is None:
        link = discord_link(_("Get your code"), reverse("discord-link"))
        return Reply(_("Link your account first, with `/pw link`.") + " " + link).document()
    note_use(player)
    if command is None:
        return _once(interaction, player, lambda: deeds.press(player, interaction.data.custom_id))
    if command.acts:
        return _once(interaction, player, lambda: command.run(player, **values))
    return command.run(player, **values).document()


def _once(interaction: Interaction, player: Player, act: Callable[[], Reply]) -> dict[str, Any]:
    key = f"discord:{interaction.id}"
    response = answer_once(
        player_id=player.pk, key=key, request_print=key, answer=lambda: JsonResponse(act().document())
    )
    return json.loads(response.content)


def _language(locale: str) -> str:
    language = locale.partition("-")[0]
    return language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
