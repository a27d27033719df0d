"""Events as lines that are enough to act on: who, where, which map, when, a link, and who must act."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from battles.events import BATTLE_STARTS
from battles.matches import events as matches
from battles.matches.selectors.announcements import announcement_line, matches_of_events
from campaign.events import ATTACK_SCHEDULED
from campaign.models import ScheduledAttack
from campaign.selectors.attacks import shares_beside
from clans.events import POST_WRITTEN, TREATY_OFFERED
from clans.models import Player, Post
from core.events import event_text
from core.models import Event
from notifications.discord.text import LONGEST_CONTENT, discord_link, discord_text, discord_time, length, shortened
from notifications.inbox import event_path
from notifications.models import Notification

LONGEST_QUOTE = 600
# Their mentions take half a message. Discord allows 100.
MOST_MENTIONS = 40
_OF_A_MATCH = {kind.key for kind in (*BATTLE_STARTS, matches.MATCH_READY, matches.TIME_AGREED, *matches.CALLS)}


class EventLines:
    """In the active language. What the events refer to is read once for all of them."""

    def __init__(self, events: Sequence[Event]) -> None:
        self.events = events
        self.matches = matches_of_events(event for event in events if event.kind in _OF_A_MATCH)
        attacks = ScheduledAttack.objects.select_related("planet", "season")
        self._attacks = attacks.in_bulk(self._ids(ATTACK_SCHEDULED.key, "attack"))
        self._posts = Post.objects.in_bulk(self._ids(POST_WRITTEN.key, "post"))

    def attack_of(self, event: Event) -> ScheduledAttack | None:
        return self._attacks.get(event.params.get("attack")) if event.kind == ATTACK_SCHEDULED.key else None

    def line(self, event: Event, mentioned: Sequence[str] = ()) -> str:
        parts = [event_text(event, discord_text), self._details(event), discord_link(_("Open"), event_path(event))]
        line = " ".join(filter(None, [*parts, *(f"<@{user}>" for user in mentioned)]))
        if post := self._posts.get(event.params.get("post")):
            return f"{line}\n> {discord_text(shortened(post.text, LONGEST_QUOTE))}"
        if markdown := event.params.get("markdown"):  # The organiser's, which Discord may show as such.
            return f"{line}\n{shortened(markdown, LONGEST_CONTENT - length(line) - 1)}"
        return line

    def who_must_act(self, event: Event, clan_id: int | None) -> list[str]:
        """The Discord ids to mention in a clan's channel, or with None in the public one.

        They are among those whom the event notified, so a player's topics and the limits on notifying hold here too.
        """
        players = [player for player in self._notified[event.pk] if clan_id in (None, player.clan_id)]
        if attack := self.attack_of(event):
            shares = shares_beside(attack.season, attack.planet, attack.clan_id, attack.at)
            joined = set(shares.values_list("player", flat=True))
            players = [player for player in players if joined and player.pk not in joined]
        elif event.kind == TREATY_OFFERED.key:
            players = [player for player in players if player.is_officer]
        elif not ((match := self.matches.get(event.pk)) and match.battle.running):
            return []
        return [player.discord_id for player in players[:MOST_MENTIONS]]

    def _details(self, event: Event) -> str:
        if match := self.matches.get(event.pk):
            return announcement_line(match, discord_text, discord_time)
        if attack := self.attack_of(event):
            ships = ngettext("%(ships)s ship, at %(time)s.", "%(ships)s ships, at %(time)s.", attack.ships)
            where = _("Map: %(map)s.") % {"map": discord_text(name)} if (name := attack.planet.external_map) else ""
            return f"{ships % {'ships': attack.ships, 'time': discord_time(attack.at)}} {where}".strip()
        return ""

    @cached_property
    def _notified(self) -> dict[int, list[Player]]:
        linked = Notification.objects.filter(event__in=self.events, player__is_active=True, player__discord_id__gt="")
        players = defaultdict(list)
        for notification in linked.select_related("player").order_by("player_id"):
            players[notification.event_id].append(notification.player)
        return players

    def _ids(self, kind: str, name: str) -> list[int]:
        return [event.params[name] for event in self.events if event.kind == kind and name in event.params]
