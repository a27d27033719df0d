"""Locking a battle, storing how it has moved on, and telling its watchers. None of this enters the gate."""

from collections.abc import Collection, Sequence
from datetime import timedelta

from django.db import transaction

from battles.models import Battle, MoveLog, Seat
from battles.rules.stepping import BattleStep, Json
from battles.selectors.live import awaited, live_view
from core import clock
from core.events.push import push

_MOVING = ("revision", "turn", "snapshot", "board", "shops", "clocks", "outcome", "status", "winner", "ended_at")


def lock_battle(battle_id: int) -> Battle:
    """Whoever also needs the gate takes that first. The battle's lock covers its seats."""
    return Battle.objects.select_for_update(no_key=True).get(pk=battle_id)


def lock_battles(battle_ids: Collection[int]) -> list[Battle]:
    return list(Battle.objects.filter(pk__in=battle_ids).select_for_update(no_key=True).order_by("pk"))


def store_step(battle: Battle, seats: list[Seat], step: BattleStep) -> bool:
    """Write the step and its orders, inside a transaction, unless the battle has moved since it was read."""
    unmoved = Battle.objects.filter(pk=battle.pk, revision=battle.revision)
    battle.revision += 1
    if step.board["turn"] != battle.turn:
        battle.turn, battle.clocks = step.board["turn"], {}
    battle.snapshot, battle.board, battle.shops, battle.outcome = step.snapshot, step.board, step.shops, step.outcome
    _start_clocks(battle, seats, step.board["captures"])
    if step.outcome and battle.is_practice:
        battle.status, battle.winner, battle.ended_at = Battle.Status.FINISHED, step.outcome["winner"], clock.now()
    if not unmoved.update(**{name: getattr(battle, name) for name in _MOVING}):
        return False
    if step.entries:
        MoveLog.objects.create(battle=battle, revision=battle.revision, packed=MoveLog.pack(step.entries))
    tell_watchers(battle, seats, step.frames)
    return True


def store_change(battle: Battle, seats: list[Seat], **changes: object) -> None:
    """Change a locked battle off the board. A step that is being computed meanwhile is dropped."""
    changes["revision"] = battle.revision + 1
    for name, value in changes.items():
        setattr(battle, name, value)
    battle.save(update_fields=changes)
    tell_watchers(battle, seats)


def tell_watchers(battle: Battle, seats: list[Seat], frames: Sequence[Json] = ()) -> None:
    broadcast(battle.pk, {"type": "move", "battle": live_view(battle, seats), "frames": list(frames)})


def broadcast(battle_id: int, message: Json) -> None:
    transaction.on_commit(lambda: push(watchers(battle_id), message))


def watchers(battle_id: int) -> str:
    return f"battle.{battle_id}"


def _start_clocks(battle: Battle, seats: list[Seat], captures: list[Json]) -> None:
    """A clock starts once a turn, so handing back and taking over again wins no time. A learner has no clock."""
    if battle.guided:
        return
    rules, now = battle.rules.battle, battle.paused_at or clock.now()
    for commander in awaited(battle, seats):
        choices = sum(capture["commander"] == commander for capture in captures)
        time = timedelta(seconds=rules.turn_seconds + choices * rules.capture_bonus_seconds)
        battle.clocks.setdefault(str(commander), (now + time).isoformat())
