"""A battle as one line of the inbox: whether the reader won, what they gained, and what it changed on the planet."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from battles.events import BATTLE_RESULTS, BATTLE_STARTS
from battles.models import Battle, Seat
from core.events import event_html, event_text
from core.events.writing import Recorded
from core.models import Event, EventTag
from core.text.counts import grouped
from core.web.links import page_url
from notifications.models import Notification, Topic
from notifications.routing import tagged

_RESULTS = {kind.key for kind in BATTLE_RESULTS}
_STARTS = [kind.key for kind in BATTLE_STARTS]


class Line(NamedTuple):
    text: str
    html: SafeString


def fold_into_results(batch: list[Recorded]) -> None:
    """For all who hear of a battle's result, its start and what followed on its planet become parts of that line."""
    results = {tagged(each, "battle")[0]: each.event.pk for each in batch if each.event.kind in _RESULTS}
    if not results:
        return
    starts = EventTag.objects.filter(kind="battle", object_id__in=results, event__kind__in=_STARTS)
    result_of = {event: results[battle] for event, battle in starts.values_list("event", "object_id")}
    start_ids, result_on = set(result_of), dict[int, int]()
    for each in batch:
        planets = tagged(each, "planet")
        if each.event.kind in _RESULTS:
            result_on |= dict.fromkeys(planets, each.event.pk)
        elif result := next((result_on[planet] for planet in planets if planet in result_on), None):
            result_of[each.event.pk] = result
    found = Notification.objects.filter(event__in=[*result_of, *results.values()])
    rows = list(found.values_list("pk", "event", "player", "topic"))
    told, parts = {(event, player) for _pk, event, player, _topic in rows}, defaultdict(list)
    for pk, event, player, topic in rows:
        if (result_of.get(event), player) in told and (event in start_ids or topic == Topic.TERRITORY):
            parts[result_of[event]].append(pk)
    for result, pks in parts.items():
        Notification.objects.filter(pk__in=pks).update(part_of=result, unread=False, unmailed=False)


def lines_of(notifications: Sequence[Notification]) -> list[Line]:
    """The words of one player's notifications, in two more queries at most. A result is read from its battle."""
    results = {it.event_id: it.event.params["battle"]["id"] for it in notifications if it.event.kind in _RESULTS}
    seats, changes = {}, defaultdict(list)
    if results:
        player = notifications[0].player_id
        own = Seat.objects.filter(player=player, battle__in=results.values(), battle__status=Battle.Status.FINISHED)
        seats = {seat["battle"]: seat for seat in own.values("battle", "battle__winner", "side", "influence", "xp")}
        parts = Notification.objects.filter(player=player, part_of__in=results, topic=Topic.TERRITORY)
        for part in parts.select_related("event").order_by("event_id"):
            changes[part.part_of_id].append(_as_recorded(part.event))
    lines = []
    for notification in notifications:
        event, seat = notification.event, seats.get(results.get(notification.event_id, 0))
        sentences = [_own_result(event, seat) if seat else _as_recorded(event), *changes[event.pk]]
        html = format_html_join(" ", "{}", ((sentence.html,) for sentence in sentences))
        lines.append(Line(" ".join(sentence.text for sentence in sentences), html))
    return lines


def _as_recorded(event: Event) -> Line:
    return Line(event_text(event), event_html(event))


def _own_result(event: Event, seat: Mapping[str, Any]) -> Line:
    if not seat["battle__winner"]:
        sentence = _("You drew the battle of %(battle)s: +%(influence)s influence, +%(xp)s XP.")
    elif seat["battle__winner"] == seat["side"]:
        sentence = _("You won the battle of %(battle)s: +%(influence)s influence, +%(xp)s XP.")
    else:
        sentence = _("You lost the battle of %(battle)s: +%(influence)s influence, +%(xp)s XP.")
    battle, gains = event.params["battle"], grouped({"influence": seat["influence"], "xp": seat["xp"]})
    link = format_html('<a href="{}"><bdi>{}</bdi></a>', page_url("battle", battle["id"]), battle["name"])
    return Line(sentence % {"battle": battle["name"], **gains}, mark_safe(sentence % {"battle": link, **gains}))
