"""Appending events, and telling open pages that there is news."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import models, transaction

from core.actions import gate
from core.events.kinds import EventKind
from core.events.push import push
from core.fast_queries.rows import insert_rows, insert_values
from core.models import Audience, Event, EventTag
from core.ruleset.values import Text

Tag = tuple[str, int]


@dataclass(frozen=True)
class Recorded:
    event: Event
    tags: frozenset[Tag]


# Each gets an action's saved events in the same transaction. The site registers its notifications here.
followers: list[Callable[[list[Recorded]], None]] = []


def record(
    kind: EventKind,
    /,
    *,
    to_clan: int | None = None,
    to_player: int | None = None,
    about: Sequence[tuple[str, int | None] | models.Model | None] = (),
    **params: models.Model | Text | int | str | None,
) -> None:
    """Append an event, public unless it goes to one clan's or player's id.

    A planet, clan, player or battle among `params` is tagged and linked; `about` adds tags such as `("clan", 3)`.
    """
    action_context = gate.require_action()
    season = action_context.season
    event = Event(
        season_id=season.pk if season else None,
        turn=season.turn if season else 0,
        kind=kind.key,
        params={name: _stored(value) for name, value in params.items()},
        audience=Audience.PLAYER if to_player else Audience.CLAN if to_clan else Audience.PUBLIC,
        audience_id=to_player or to_clan or 0,
    )
    tags = {_tag(value) for value in (*params.values(), *about) if isinstance(value, models.Model)}
    tags.update((tag[0], tag[1]) for tag in about if isinstance(tag, tuple) and tag[1] is not None)
    action_context.defer(_write, Recorded(event, frozenset(tags)))


def recheck_sockets(player_id: int) -> None:
    """After a join, kick, logout or ban, make the player's open sockets ask again who they are."""
    transaction.on_commit(lambda: push(f"events.player.{player_id}", {"type": "recheck"}))


def rename_in_events(subject: models.Model) -> None:
    """Give past events the subject's present name."""
    kind, object_id = _tag(subject)
    events = list(Event.objects.filter(tags__kind=kind, tags__object_id=object_id).only("params"))
    for event in events:
        for value in event.params.values():
            if isinstance(value, dict) and (value.get("ref"), value.get("id")) == (kind, object_id):
                value["name"] = str(subject)
    Event.objects.bulk_update(events, ["params"], batch_size=500)


def _tag(subject: models.Model) -> Tag:
    return str(subject._meta.model_name), subject.pk


def _stored(value: object) -> Any:
    if isinstance(value, models.Model):
        return {"ref": value._meta.model_name, "id": value.pk, "name": str(value)}
    return value.model_dump() if isinstance(value, Text) else value


def _write(batch: list[Recorded]) -> None:
    insert_rows([recorded.event for recorded in batch])
    tags = [(recorded.event.pk, *tag) for recorded in batch for tag in sorted(recorded.tags)]
    insert_values(EventTag, ("event_id", "kind", "object_id"), tags)
    for follow in followers:
        follow(batch)
    latest = {_group(recorded.event): recorded.event.pk for recorded in batch}

    def announce() -> None:
        for group, event_id in latest.items():
            push(group, {"type": "news", "latest": event_id})

    transaction.on_commit(announce)


def _group(event: Event) -> str:
    return "events.public" if event.audience == Audience.PUBLIC else f"events.{event.audience}.{event.audience_id}"
