"""Factions: clans that the organiser makes, with no founder until their first member comes."""

from collections.abc import Iterable
from itertools import chain, count
from typing import NamedTuple

from clans import events, texts
from clans.models import Clan
from clans.selectors.clans import fresh_look
from clans.services.clans import set_details
from core.actions.gate import ALWAYS, action
from core.events import record
from core.text.names import name_key

MOST_FACTIONS = 200


class Faction(NamedTuple):
    """Without a tag, one is made from the name."""

    name: str
    tag: str = ""


@action(when=ALWAYS)
def create_faction(*, name: str, tag: str = "") -> Clan:
    """A dissolved clan of that name comes back, since a name means one clan for good."""
    name, look = texts.clean_name(name), fresh_look()
    clan = Clan.objects.filter(name_key=name_key(name), dissolved_at__isnull=False).first()
    clan = clan or Clan(colour=look.colour, emblem=look.emblem)
    clan.dissolved_at, clan.temperament, clan.takes_applications = None, "", False
    set_details(
        clan, name=name, tag=tag or clan.tag or free_tag(name, set(Clan.objects.values_list("tag_key", flat=True)))
    )
    record(events.FACTION_CREATED, clan=clan)
    return clan


def clans_for(factions: Iterable[Faction]) -> dict[str, Clan]:
    """Inside an action: each faction's clan by the faction's name, created if it is new."""
    living = {clan.name_key: clan for clan in Clan.objects.filter(dissolved_at=None)}
    # Those with a tag go first, or a made-up one might take it.
    in_order = sorted(factions, key=lambda faction: not faction.tag)
    return {name: living.get(name_key(name)) or create_faction(name=name, tag=tag) for name, tag in in_order}


def free_tag(name: str, taken_keys: set[str]) -> str:
    """The name's initials, or else its first letters, with a number if that is taken."""
    words = ["".join(filter(str.isalnum, word)).upper() for word in name.split()]
    initials, start = "".join(word[:1] for word in words)[:3], "".join(words)[:3]
    tags = chain((initials, start), (f"{start or 'F'}{number}" for number in count(2)))
    return next(tag for tag in tags if len(tag) >= texts.SHORTEST_TAG and name_key(tag) not in taken_keys)
