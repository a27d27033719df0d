"""Who may read which messages, and how they form threads."""

from typing import NamedTuple

from django.db.models import Max, Q, QuerySet
from django.urls import reverse

from clans.models import Block, Clan, Message, Player

# Whom a thread is with.
Party = Player | Clan


class Thread(NamedTuple):
    party: Party
    last: Message
    # Whether the other side wrote last.
    waiting: bool

    @property
    def with_a_clan(self) -> bool:
        return isinstance(self.party, Clan)

    @property
    def address(self) -> str:
        return thread_address(self.party)


def thread_address(party: Party) -> str:
    return reverse("clan-thread" if isinstance(party, Clan) else "player-thread", args=[party.pk])


def readable_messages(reader: Player) -> QuerySet[Message]:
    """The reader's own, and while they are an officer their clan's. A blocked sender's are left out."""
    readable = Q(to_player=reader) | Q(sender=reader, to_clan=None)
    if reader.is_officer:
        readable |= Q(clan=reader.clan_id) | Q(to_clan=reader.clan_id)
    blocked = Block.objects.filter(player=reader).values("blocked")
    return Message.objects.filter(readable).exclude(sender__in=blocked)


def messages_with(reader: Player, party: Party) -> QuerySet[Message]:
    """Newest first."""
    if isinstance(party, Clan):
        between = Q(clan=party, to_clan=reader.clan_id or 0) | Q(clan=reader.clan_id or 0, to_clan=party)
    else:
        between = Q(sender=party, to_player=reader) | Q(sender=reader, to_player=party)
    return readable_messages(reader).filter(between).select_related("sender", "clan").order_by("-pk")


def threads_of(reader: Player) -> list[Thread]:
    """The most recent first."""
    each_way = readable_messages(reader).values("sender", "to_player", "clan", "to_clan").annotate(last=Max("pk"))
    newest = Message.objects.filter(pk__in=each_way.values("last")).order_by("-pk")
    threads: dict[Party, Thread] = {}
    for message in newest.select_related("sender", "to_player", "clan", "to_clan"):
        received = is_received(reader, message)
        party = (message.clan or message.sender) if received else (message.to_clan or message.to_player)
        if party:
            threads.setdefault(party, Thread(party, message, received))
    return list(threads.values())


def is_received(reader: Player, message: Message) -> bool:
    return message.to_clan_id == reader.clan_id if message.to_clan_id else message.to_player_id == reader.pk


def blocked_by(player: Player) -> QuerySet[Player]:
    return Player.objects.filter(pk__in=Block.objects.filter(player=player).values("blocked")).order_by("pk")
