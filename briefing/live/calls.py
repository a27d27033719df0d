"""The call to a battle that has just begun. Its clock is running, so it cannot wait for a tab's turn to fetch."""

from collections.abc import Iterable
from typing import NamedTuple

from django.urls import reverse

from battles.events import BATTLE_STARTS
from battles.models import Seat
from briefing.live.news import Item

_STARTS = {kind.key for kind in BATTLE_STARTS}


class Call(NamedTuple):
    event_id: int
    address: str
    name: str


def read_calls(items: Iterable[Item]) -> dict[int | None, Call]:
    """By player, for those who command in person."""
    starts = {pk: item.id for item in items if item.kind in _STARTS for kind, pk in item.tags if kind == "battle"}
    seats = Seat.objects.filter(battle__in=starts, engaged=True, autopilot=False)
    return {
        player: Call(starts[battle], reverse("battle", args=[battle]), name)
        for player, battle, name in seats.values_list("player", "battle", "battle__name")
    }
