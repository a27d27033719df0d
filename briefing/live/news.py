"""What has happened since a tab last heard, as the topics that it touches."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from battles.events import ROOM_CHANGED, TURN_ENDED
from campaign.events import ATTACK_SCHEDULED
from campaign.plans.events import MARKED, PLAN_SHARED, PLANS_CHANGED
from clans.events import TREATY_ENDED, WAR_BEGAN
from core.events import KINDS
from core.models import Audience, Event, EventTag
from market.events import BOOK_CHANGED, ORDER_FILLED

# A tab that is further behind starts afresh.
MOST_EVENTS = 5000
_OF_PLANS = {kind.key for kind in (ATTACK_SCHEDULED, PLANS_CHANGED, PLAN_SHARED, *MARKED.values())}
# What an ally has shared goes with the alliance.
_OF_ALLIANCES = {TREATY_ENDED.key, WAR_BEGAN.key}


class Item(NamedTuple):
    id: int
    kind: str
    audience: str
    audience_id: int
    # The planet of an order book that changed.
    book: int | None
    tags: list[tuple[str, int]]

    @property
    def in_feed(self) -> bool:
        return self.kind in KINDS and KINDS[self.kind].newsworthy


def newest_event_id() -> int:
    return Event.objects.order_by("-pk").values_list("pk", flat=True).first() or 0


def read_items(after: int, up_to: int) -> list[Item]:
    """Oldest first."""
    if after >= up_to:
        return []
    tags: dict[int, list[tuple[str, int]]] = defaultdict(list)
    tagged = EventTag.objects.filter(event__gt=after, event__lte=up_to)
    for event, kind, object_id in tagged.values_list("event", "kind", "object_id"):
        tags[event].append((kind, object_id))
    events = Event.objects.filter(pk__gt=after, pk__lte=up_to).order_by("pk")
    rows = events.values_list("pk", "kind", "audience", "audience_id", "params__book")
    return [Item(*row, tags[row[0]]) for row in rows]


@dataclass
class _Heard:
    topics: set[str] = field(default_factory=set)
    feed: list[int] = field(default_factory=list)
    # Fills come with every trade, and show only where the market, the planet or the credits do.
    more_than_fills: bool = False


class News:
    """Events sorted by who may hear of them, so that asking for one reader costs the same however many there are."""

    def __init__(self, items: Iterable[Item]) -> None:
        self._heard: dict[tuple[str, int], _Heard] = defaultdict(_Heard)
        for item in items:
            heard = self._heard[item.audience, item.audience_id]
            heard.topics.update(_topics(item))
            heard.more_than_fills |= item.kind != ORDER_FILLED.key
            if item.in_feed:
                heard.feed.append(item.id)
        self.public = self._heard[Audience.PUBLIC, 0]

    def touches(self, wanted: frozenset[str], player_id: int | None, clan_id: int | None) -> bool:
        """`me`, `my_battle` and `my_clan` stand for the reader's own ids."""
        own = {"me": f"player:{player_id}", "my_battle": f"fighter:{player_id}", "my_clan": f"clan:{clan_id}"}
        topics, private = {own.get(topic, topic) for topic in wanted}, self._private(player_id, clan_id)
        if "me" in wanted and any(heard.more_than_fills for heard in private):
            return True
        if "my_battle" in wanted and any("battle" in heard.topics for heard in private):
            return True
        return any(not topics.isdisjoint(heard.topics) for heard in (self.public, *private))

    def private_feed(self, player_id: int | None, clan_id: int | None) -> list[int]:
        return sorted(event for heard in self._private(player_id, clan_id) for event in heard.feed)

    def _private(self, player_id: int | None, clan_id: int | None) -> list[_Heard]:
        audiences = ((Audience.PLAYER, player_id or 0), (Audience.CLAN, clan_id or 0))
        return [self._heard[audience] for audience in audiences if audience in self._heard]


def _topics(item: Item) -> set[str]:
    if item.kind == ROOM_CHANGED.key:
        return {"room"}
    if item.kind == BOOK_CHANGED.key:
        return {"market", f"planet:{item.book}"} if item.book else {"market", "news", "turn"}
    topics = {"news", *(f"{kind}:{object_id}" for kind, object_id in item.tags)}
    topics |= {f"news_of:{object_id}" for kind, object_id in item.tags if kind == "planet"}
    if item.kind in _OF_PLANS:
        topics.add(f"plans:{item.audience_id}")
    if item.kind in _OF_ALLIANCES:
        topics |= {f"plans:{object_id}" for kind, object_id in item.tags if kind == "clan"}
    if any(kind == "battle" for kind, _ in item.tags):
        topics |= {"battle", *(f"fighter:{object_id}" for kind, object_id in item.tags if kind == "player")}
    # What concerns nobody in particular, such as a new timetable, may concern anything.
    if item.kind == TURN_ENDED.key or (item.audience == Audience.PUBLIC and not item.tags):
        topics.add("turn")
    return topics
