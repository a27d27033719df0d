"""What has become of scheduled attacks.

Battles and the room belong to a higher app, so they are reached by their relations' names. A result is read from its
battle each time, so that a corrected one shows.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.models import Fleet, Planet, ScheduledAttack
from campaign.selectors.structures import defence_by_planet
from clans.models import Player
from core.models import Season

Status, Ending = ScheduledAttack.Status, ScheduledAttack.Ending

# `done` says only that an attack's turn has come.
IN_ORBIT = Q(status__in=(Status.LAUNCHED, Status.DONE), ending="")


class Stage(models.TextChoices):
    PLANNED = "planned", pgettext_lazy("attack", "Planned")
    LAUNCHED = "launched", pgettext_lazy("attack", "Launched")
    WAITING = "waiting", pgettext_lazy("attack", "Waiting")
    WON = "won", pgettext_lazy("attack", "Won")
    LOST = "lost", pgettext_lazy("attack", "Lost")
    DRAWN = "drawn", pgettext_lazy("attack", "Drawn")
    RETURNED = "returned", pgettext_lazy("attack", "Returned")
    CANCELLED = "cancelled", pgettext_lazy("attack", "Cancelled")


# The autohost's causes, and two more. Clan mates read these too, so they do not say "you".
WAITING_FOR = {
    "other_battle": _("The battle that is being fought there must end first."),
    "next_turn": _("It can be fought in the next turn."),
    "too_few_ships": _("It needs more ships to match the defence."),
    "not_in_room": _("Its player is not in the battle room."),
    "fighting": _("Its player had another battle to fight."),
    "clan_cap": _("The clan had more players in the room than may fight."),
    "battle_limit": _("Other planets took the last turn's battles."),
    "no_seat": _("The last battle there had no seat for its player."),
}


@dataclass(frozen=True)
class Progress:
    stage: Stage
    waiting_for: str | None = None
    battle: int | None = None
    note: object = ""


def add_progress(season: Season, attacks: Sequence[ScheduledAttack]) -> Sequence[ScheduledAttack]:
    """Give each attack its `progress`, in a number of queries that does not grow with theirs."""
    reader = _ProgressReader(season, attacks)
    for attack in attacks:
        setattr(attack, "progress", reader.progress(attack))  # noqa: B010
    return attacks


def with_progress(attack: ScheduledAttack) -> ScheduledAttack:
    return add_progress(attack.season, [attack])[0]


class _ProgressReader:
    def __init__(self, season: Season, attacks: Sequence[ScheduledAttack]) -> None:
        self.season, self.attacks = season, attacks
        self.planet_ids = {attack.planet_id for attack in attacks}
        self.players = Player.objects.filter(pk__in={attack.player_id for attack in attacks})

    def progress(self, attack: ScheduledAttack) -> Progress:
        if attack.status == Status.CANCELLED or attack.ending == Ending.CANCELLED:
            return Progress(Stage.CANCELLED)
        if attack.status == Status.FAILED:
            return Progress(Stage.RETURNED, note=_("It could not launch."))
        if attack.ending == Ending.RETURNED:
            return Progress(Stage.RETURNED, note=_("The ships came home without a battle."))
        if attack.ending == Ending.DESTROYED:
            return Progress(Stage.LOST, note=_("Another clan destroyed the ships in orbit."))
        if attack.ending == Ending.FOUGHT:
            return self._result(attack)
        if not self.season.under_way:
            return Progress(Stage.CANCELLED, note=_("The season has ended."))
        return self._under_way(attack)

    def _result(self, attack: ScheduledAttack) -> Progress:
        side, status, winner = self._seats.get((attack.battle_id, attack.player_id), (None, None, None))
        if side is None:
            return Progress(Stage.LOST, battle=attack.battle_id, note=_("The ships were spent without their player."))
        if status == "called_off":
            return Progress(Stage.CANCELLED, battle=attack.battle_id)
        stage = Stage.WON if winner == side else Stage.LOST if winner else Stage.DRAWN
        return Progress(stage, battle=attack.battle_id)

    def _under_way(self, attack: ScheduledAttack) -> Progress:
        battle = self._running.get(attack.planet_id)
        if attack.status == Status.SCHEDULED:
            overdue = battle and self.season.next_turn_at and attack.at <= self.season.next_turn_at
            note = _("It takes up to so many ships at launch.") if attack.when_ready else ""
            return _waiting("other_battle") if overdue else Progress(Stage.PLANNED, note=note)
        if battle and (battle, attack.player_id) in self._seats:
            return Progress(Stage.LAUNCHED, battle=battle, note=_("Its battle is being fought."))
        if battle:
            return _waiting("other_battle")
        if attack.status == Status.LAUNCHED:
            return Progress(Stage.LAUNCHED)
        return _waiting(self._cause(attack))

    def _cause(self, attack: ScheduledAttack) -> str:
        """The last turn's cause, unless ships or players have come or gone since."""
        if self._ships(attack.planet_id) < self._defences.get(attack.planet_id, 0):
            return "too_few_ships"
        has_room = not self.season.rules.players_line_up
        if has_room and attack.player_id not in self._in_room:
            return "not_in_room"
        if self._ships(attack.planet_id, only_in_room=has_room) < self._defences.get(attack.planet_id, 0):
            return "too_few_ships"
        cause = self._causes.get((attack.planet_id, attack.player_id))
        return cause if cause in WAITING_FOR and cause not in ("not_in_room", "too_few_ships") else "next_turn"

    @cached_property
    def _running(self) -> dict[int, int | None]:
        return dict(Planet.objects.filter(pk__in=self.planet_ids).values_list("pk", "battle_id"))

    @cached_property
    def _seats(self) -> dict[tuple[int | None, int], tuple[Any, ...]]:
        battles = {*(attack.battle_id for attack in self.attacks), *self._running.values()} - {None}
        seats = self.players.filter(seats__battle__in=battles).values_list(
            "seats__battle", "pk", "seats__side", "seats__battle__status", "seats__battle__winner"
        )
        return {(battle, player): tuple(rest) for battle, player, *rest in seats}

    def _ships(self, planet_id: int, *, only_in_room: bool = False) -> int:
        fleets = ((player, ships) for planet, player, ships in self._fleets if planet == planet_id)
        return sum(ships for player, ships in fleets if not only_in_room or player in self._in_room)

    @cached_property
    def _fleets(self) -> list[tuple[int, int, int]]:
        return list(Fleet.objects.filter(planet__in=self.planet_ids).values_list("planet_id", "player_id", "ships"))

    @cached_property
    def _defences(self) -> dict[int, int]:
        return defence_by_planet(self.season, self.planet_ids)

    @cached_property
    def _in_room(self) -> set[int]:
        return set(Player.objects.filter(room_entries__season=self.season).values_list("pk", flat=True))

    @cached_property
    def _causes(self) -> dict[tuple[int, int], str]:
        planets = Planet.objects.filter(pk__in=self.planet_ids)
        rows = planets.values_list("pk", "wait_reasons__player", "wait_reasons__cause")
        return {(planet, player): cause for planet, player, cause in rows}


def _waiting(cause: str) -> Progress:
    return Progress(Stage.WAITING, cause, note=WAITING_FOR[cause])
