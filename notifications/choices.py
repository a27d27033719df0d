"""What a player wants to hear, where, and when not."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from clans.models import Player
from core.actions.current_season import current_rules
from core.actions.refusals import Malformed, Refusal
from core.ruleset.switches import Switch
from core.ruleset.timetable import within_hours
from notifications.models import Channel, Mailbox, Notification, Topic, TopicChoice

CHOOSABLE = [topic for topic in Topic if topic != Topic.NOTICE]
_SWITCHES: dict[Topic, Switch] = {Topic.TREATY: "treaties", Topic.ORDER: "market", Topic.RESEARCH: "research"}


@dataclass(frozen=True)
class Choices:
    topics: Mapping[str, str]
    quiet_from: time | None
    quiet_until: time | None


def topics_in_play() -> dict[Topic, Any]:
    """Those that the current season can have news of, with their labels. A player's choices for the others are kept."""
    switches = current_rules().switches
    labels: dict[Topic, Any] = {
        topic: topic.label for topic in CHOOSABLE if topic not in _SWITCHES or switches[_SWITCHES[topic]]
    }
    return labels if switches["structures"] else labels | {Topic.TERRITORY: _("A planet won or lost")}


def choices_of(player: Player) -> Choices:
    chosen = dict(TopicChoice.objects.filter(player=player).values_list("topic", "channel"))
    mailbox = Mailbox.objects.filter(player=player).first() or Mailbox()
    topics = {topic.value: chosen.get(topic, Channel.INBOX.value) for topic in CHOOSABLE}
    return Choices(topics, mailbox.quiet_from, mailbox.quiet_until)


def check_email(player: Player) -> None:
    if not settings.EMAIL_ENABLED:
        raise Refusal("no_email", _("This site sends no email."))
    if not player.email:
        raise Refusal("no_address", _("Email needs a confirmed address. Add one on your account page."))


def check_discord(player: Player) -> None:
    if not settings.DISCORD_BOT_ENABLED:
        raise Refusal("no_discord", _("This site has no Discord application."))
    if not player.discord_id:
        raise Refusal("not_linked", _("Direct messages need a linked Discord account."))


@transaction.atomic
def save_choices(*, player: Player, choices: Choices) -> None:
    if (choices.quiet_from is None) != (choices.quiet_until is None):
        raise Malformed("quiet_hours", _("Quiet hours need a start and an end."))
    if choices.quiet_from is not None and choices.quiet_from == choices.quiet_until:
        raise Malformed("quiet_hours", _("Quiet hours must end at another time than they start."))
    before = choices_of(player).topics
    changed = {topic: channel for topic, channel in choices.topics.items() if channel != before[topic]}
    if Channel.EMAIL in changed.values():
        check_email(player)
    if Channel.DISCORD in changed.values():
        check_discord(player)
    TopicChoice.objects.bulk_create(
        [TopicChoice(player=player, topic=topic, channel=channel) for topic, channel in changed.items()],
        update_conflicts=True,
        unique_fields=["player", "topic"],
        update_fields=["channel"],
    )
    Mailbox.objects.bulk_create(
        [Mailbox(player=player, quiet_from=choices.quiet_from, quiet_until=choices.quiet_until)],
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["quiet_from", "quiet_until"],
    )
    Notification.objects.filter(player=player, unmailed=True, topic__in=changed).update(unmailed=False)


@transaction.atomic
def stop_email(*, player: Player) -> None:
    waiting_for(player, Channel.EMAIL).update(unmailed=False)
    TopicChoice.objects.filter(player=player, channel=Channel.EMAIL).update(channel=Channel.INBOX)


def waiting_for(player: Player, channel: Channel) -> QuerySet[Notification]:
    """The notifications that have yet to go out by email, or by Discord."""
    by_discord = Q(topic__in=TopicChoice.objects.filter(player=player, channel=Channel.DISCORD).values("topic"))
    return Notification.objects.filter(
        by_discord if channel == Channel.DISCORD else ~by_discord, player=player, unmailed=True
    )


def zone_of(player: Player) -> ZoneInfo:
    return ZoneInfo(player.time_zone or player.browser_zone or "UTC")


def time_for(player: Player, moment: datetime) -> str:
    """For a place that cannot follow the reader's clock, such as a button in Discord."""
    return f"{moment.astimezone(zone_of(player)):%Y-%m-%d %H:%M %Z}"


def quiet_ends(mailbox: Mailbox, now: datetime) -> datetime | None:
    """When the quiet hours in which `now` lies are over."""
    zone, start, end = zone_of(mailbox.player), mailbox.quiet_from, mailbox.quiet_until
    local = now.astimezone(zone)
    if start is None or end is None or not within_hours(local.time(), start, end):
        return None
    day = local.date() + timedelta(days=local.time() >= end)
    # When the clocks go back, the end comes twice.
    endings = (datetime.combine(day, end.replace(fold=fold), zone).astimezone(UTC) for fold in (0, 1))
    return next((ending for ending in endings if ending > now), None)
