"""A battle's chat. Everybody can read it, and any player can write."""

from django.db import transaction
from django.utils.translation import gettext as _

from battles.matches.services.chat import announce_message
from battles.models import Battle, ChatMessage
from battles.services.progress import broadcast
from clans.models import Player
from clans.texts import clean_post
from core.actions.gate import ALWAYS, action
from core.actions.refusals import Malformed
from core.web.limits import Limit

CHATTER = Limit("chat", most=20, seconds=60)


def say(*, player: Player, battle: Battle, text: str) -> ChatMessage:
    if len(text.strip()) > ChatMessage.LONGEST:
        raise Malformed("too_long", _("A message has at most %(most)s characters."), most=ChatMessage.LONGEST)
    text = clean_post(text)
    CHATTER.use(player.pk)
    if battle.refereed:
        return _say_in_match(player_id=player.pk, battle_id=battle.pk, text=text)
    return _store(player, battle, text)


@action(when=ALWAYS)
def _say_in_match(*, player_id: int, battle_id: int, text: str) -> ChatMessage:
    """By ids, since the chat of a past season's match stays open."""
    message = _store(Player.objects.get(pk=player_id), Battle.objects.get(pk=battle_id), text)
    announce_message(message)
    return message


@transaction.atomic
def _store(player: Player, battle: Battle, text: str) -> ChatMessage:
    side = battle.seats.filter(player=player).values_list("side", flat=True).first() or ""
    message = ChatMessage.objects.create(battle=battle, player=player, side=side, text=text)
    broadcast(battle.pk, {"type": "chat", "message": chat_view(message)})
    return message


def chat_view(message: ChatMessage) -> dict[str, object]:
    return {
        "id": message.pk,
        "player": message.player_id,
        "username": message.player.username,
        "side": message.side or None,
        "text": message.text,
        "created_at": message.created_at.isoformat(),
    }
