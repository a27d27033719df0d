"""Linking a Discord account with a code from the site.

The code goes from the site to Discord. A link the other way round could be sent to somebody who is signed in.
"""

from datetime import timedelta

from django.core import signing
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.services.discord import connect_discord
from clans.models import Player
from core.actions.refusals import Refusal
from core.text.numbers import is_id
from discord_bot.interactions import Reply
from notifications.discord.text import discord_link, discord_text

CODE_MINUTES = 15


def link_code(player: Player) -> str:
    return _signer(player).sign(str(player.pk))


def link(discord_id: str, code: str) -> Reply:
    if not (code := code.strip()):
        return Reply(discord_link(_("Get your code"), reverse("discord-link")))
    number = code.partition(":")[0]
    player = Player.objects.filter(pk=number, is_active=True).first() if is_id(number) else None
    if player is None or not discord_id or not (player.discord_id == discord_id or _is_valid(player, code)):
        raise Refusal("bad_code", _("This code is wrong, used or too old. Get a new one from the site."))
    connect_discord(player=player, discord_id=discord_id)
    return Reply(_("You now play here as %(player)s. Try `/pw briefing`.") % {"player": discord_text(player.username)})


def _is_valid(player: Player, code: str) -> bool:
    try:
        return bool(_signer(player).unsign(code, timedelta(minutes=CODE_MINUTES)))
    except signing.BadSignature:
        return False


def _signer(player: Player) -> signing.TimestampSigner:
    """A code stops working once it is used, and when the password changes."""
    return signing.TimestampSigner(salt=f"discord link {player.discord_id} {player.get_session_auth_hash()}")
