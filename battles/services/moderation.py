"""What the organiser does to a battle's chat."""

from django.db import transaction

from battles.models import ChatMessage
from battles.services.progress import broadcast


@transaction.atomic
def remove_chat_message(*, message: ChatMessage) -> None:
    ChatMessage.objects.filter(pk=message.pk).delete()
    broadcast(message.battle_id, {"type": "chat_removed", "id": message.pk})
