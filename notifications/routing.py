"""Whom an event concerns: which inboxes, under which topic, and which webhooks."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from battles import events as battles
from battles.matches import events as matches
from campaign import events as campaign
from campaign.plans.events import PLAN_SHARED
from clans import events as clans
from clans.mentions.events import MENTIONS, ORDERS_PINNED
from core.events import KINDS, EventKind
from core.events.writing import Recorded
from core.models import Audience
from market import events as market
from notifications.events import WEBHOOK_TEST
from notifications.models import Topic

NOBODY = PUBLIC_WEBHOOK = 0


class Addressee(NamedTuple):
    """One player, or all members of one clan `but` one."""

    player: int = NOBODY
    clan: int = NOBODY
    but: int = NOBODY


# The clan that controls each planet to which a fleet was sent.
Holders = Mapping[int, int]
Addressing = Callable[[Recorded, Holders], list[Addressee]]


def tagged(recorded: Recorded, kind: str) -> list[int]:
    return sorted(number for tag, number in recorded.tags if tag == kind)


def _players(recorded: Recorded, holders: Holders) -> list[Addressee]:
    return [Addressee(player=player) for player in tagged(recorded, "player")]


def _victims(recorded: Recorded, holders: Holders) -> list[Addressee]:
    return [each for each in _players(recorded, holders) if each.player != recorded.event.params["player"]["id"]]


def _kicked(recorded: Recorded, holders: Holders) -> list[Addressee]:
    return [Addressee(player=recorded.event.params["player"]["id"])]


def _clans(recorded: Recorded, holders: Holders) -> list[Addressee]:
    return [Addressee(clan=clan) for clan in tagged(recorded, "clan")]


def _defenders(recorded: Recorded, holders: Holders) -> list[Addressee]:
    return [Addressee(clan=holders[planet]) for planet in tagged(recorded, "planet") if planet in holders]


def _audience(recorded: Recorded, holders: Holders) -> list[Addressee]:
    number = recorded.event.audience_id
    return [Addressee(clan=number) if recorded.event.audience == Audience.CLAN else Addressee(player=number)]


_PLANETS = (campaign.PLANET_CLAIMED, campaign.PLANET_TAKEN, campaign.PLANET_LOST)
_STRUCTURES = (campaign.STRUCTURE_DESTROYED, campaign.STRUCTURE_CAPTURED, campaign.CAPTURE_LAPSED)
_TREATIES = (
    clans.TREATY_SIGNED,
    clans.NOTICE_GIVEN,
    clans.TREATY_ENDED,
    clans.TREATY_BROKEN,
    clans.WAR_ANNOUNCED,
    clans.WAR_BEGAN,
    clans.PEACE_MADE,
)
_ROUTES: list[tuple[Topic, Addressing, tuple[EventKind, ...]]] = [
    (Topic.FLEET, _defenders, (campaign.SHIPS_SENT,)),
    (Topic.BATTLE, _players, battles.BATTLE_STARTS),
    (Topic.BATTLE, _audience, (battles.PRACTICE_INVITATION,)),
    (Topic.RESULT, _players, battles.BATTLE_RESULTS),
    (Topic.BATTLE, _players, (matches.MATCH_READY, matches.TIME_AGREED)),
    (Topic.BATTLE, _audience, matches.CALLS),
    (Topic.RESULT, _players, (matches.RULED, matches.RULED_ON_OWN)),
    (Topic.TERRITORY, _clans, matches.CONTROL_RESTORED),
    (Topic.RESULT, _victims, (campaign.FLEET_DESTROYED,)),
    (Topic.TERRITORY, _clans, _PLANETS),
    (Topic.TERRITORY, _players, (campaign.OWNER_CHANGED, *_STRUCTURES)),
    (Topic.TREATY, _audience, (clans.TREATY_OFFERED, clans.OFFER_DECLINED, clans.OFFER_WITHDRAWN)),
    (Topic.MENTION, _audience, MENTIONS),
    (Topic.TREATY, _clans, _TREATIES),
    (Topic.MESSAGE, _audience, (clans.MESSAGE_RECEIVED, clans.CLAN_MESSAGE_RECEIVED)),
    (Topic.ORDER, _audience, (market.ORDER_FILLED, market.ORDERS_SHRUNK)),
    (Topic.RESEARCH, _audience, (campaign.RESEARCH_FINISHED, campaign.RESEARCH_LAPSED)),
    (Topic.NOTICE, _audience, (clans.APPLICATION_MADE,)),
    (Topic.NOTICE, _kicked, (clans.MEMBER_KICKED, clans.MEMBER_PLACED, clans.MEMBER_RELEASED)),
]
_INBOX = {kind.key: (topic, addressing) for topic, addressing, kinds in _ROUTES for kind in kinds}
# A player can repeat these at will, so each says whether it `notifies`.
_CALLS = {kind.key for kind in (campaign.ATTACK_SCHEDULED, PLAN_SHARED, ORDERS_PINNED)}

_PUBLIC_NEWS = {
    kind.key
    for kind in (
        *_PLANETS,
        *_TREATIES,
        *battles.BATTLE_STARTS,
        *battles.BATTLE_RESULTS,
        *matches.NEWS,
        *matches.CONTROL_RESTORED,
        battles.CHICKENS_CLEARED,
        clans.CLAN_FOUNDED,
        clans.FACTION_CREATED,
        clans.CLAN_DISSOLVED,
        campaign.ASCENT_BEGAN,
        campaign.ASCENT_BROKEN,
        campaign.SEASON_CREATED,
        campaign.SEASON_STARTED,
        campaign.SEASON_PAUSED,
        campaign.SEASON_RESUMED,
        campaign.TIMETABLE_CHANGED,
        campaign.HOUSE_RULES_CHANGED,
        campaign.RULES_CHANGED,
        campaign.ANNOUNCED,
        campaign.SEASON_WON,
        campaign.SEASON_ENDED,
    )
}


def inboxes(recorded: Recorded, holders: Holders) -> Iterator[tuple[Topic, Addressee]]:
    """A private event goes to its audience only. One for a single player that has no topic is a notice."""
    event = recorded.event
    if event.kind in _CALLS:
        if event.params.get("notifies"):
            yield Topic.PLAN, Addressee(clan=event.audience_id, but=event.params["player"]["id"])
    elif event.kind in _INBOX:
        topic, addressing = _INBOX[event.kind]
        for addressee in (addressing if event.audience == Audience.PUBLIC else _audience)(recorded, holders):
            yield topic, addressee
    elif event.audience == Audience.PLAYER and KINDS[event.kind].newsworthy:
        yield Topic.NOTICE, Addressee(player=event.audience_id)


def webhooks(recorded: Recorded) -> list[int]:
    """The clans whose webhooks get the event, and `PUBLIC_WEBHOOK` for public news."""
    event = recorded.event
    if event.kind == WEBHOOK_TEST.key:
        return [event.audience_id if event.audience == Audience.CLAN else PUBLIC_WEBHOOK]
    if event.audience == Audience.PLAYER or not KINDS[event.kind].newsworthy:
        return []
    if event.audience == Audience.CLAN:
        return [event.audience_id]
    return [*tagged(recorded, "clan"), *([PUBLIC_WEBHOOK] if event.kind in _PUBLIC_NEWS else [])]
