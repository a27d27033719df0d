"""The one way to change the campaign.

An action opens a transaction, locks the world, checks the season's state and reloads its model arguments. Actions
called inside it join in. An inner refusal dooms the whole action, so ask with a check rather than catching one.
"""

import logging
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, ParamSpec, TypeVar, overload

from django.db import models, transaction
from django.utils.translation import gettext as _

from core.actions.refusals import Forbidden, Missing, Refusal
from core.fast_queries.rows import add_to_row, read_row
from core.models import Season, World

logger = logging.getLogger(__name__)

P = ParamSpec("P")
R = TypeVar("R")
Row = TypeVar("Row")
States = Collection[str | None]

RUNNING: States = (Season.Status.RUNNING,)
UNDER_WAY: States = (Season.Status.RUNNING, Season.Status.PAUSED)
PREPARING: States = (Season.Status.PREPARING,)
NOT_ENDED: States = (*PREPARING, *UNDER_WAY)
UNLESS_PAUSED: States = (None, Season.Status.PREPARING, Season.Status.RUNNING, Season.Status.ENDED)
ALWAYS: States = (None, *Season.Status)

LONG_HOLD_SECONDS = 0.25
# Each is told how many seconds an action held the gate.
observers: list[Callable[[float], None]] = []


@dataclass
class ActionContext:
    """One trip through the gate."""

    season: Season | None
    _batches: dict[Callable[[list[Any]], None], list[Any]] = field(default_factory=dict)

    def defer(self, write: Callable[[list[Row]], None], row: Row) -> None:
        """Collect an append-only row. `write` gets all of its rows at once, just before the commit."""
        self._batches.setdefault(write, []).append(row)

    def flush(self) -> None:
        while self._batches:
            write = next(iter(self._batches))
            write(self._batches.pop(write))


_action_context: ContextVar[ActionContext | None] = ContextVar("action_context", default=None)


def current_action() -> ActionContext | None:
    return _action_context.get()


def require_action() -> ActionContext:
    action_context = _action_context.get()
    if action_context is None:
        raise RuntimeError("The campaign changes only inside an @action.")
    return action_context


def lock_world() -> None:
    """On PostgreSQL this update takes the row FOR NO KEY UPDATE, which leaves foreign-key checks free."""
    while not add_to_row(World, {"id": World.ID}, "revision", 1):
        World.objects.bulk_create([World()], ignore_conflicts=True)


def read_season() -> Season | None:
    return read_row(Season, world=World.ID)


def require_state(season: Season | None, states: States = RUNNING) -> None:
    status = season.status if season else None
    if status in states:
        return
    match status:
        case None:
            raise Refusal("no_season", _("There is no season yet."))
        case Season.Status.PREPARING:
            raise Refusal("season_preparing", _("The season has not started yet."))
        case Season.Status.PAUSED:
            raise Refusal("season_paused", _("The season is paused."))
        case Season.Status.ENDED:
            raise Refusal("season_ended", _("The season has ended."))
    raise Refusal("season_running", _("That is not possible while the season is running."))


def require_playable(season_id: int) -> Season:
    """For a preview: the running season, or the refusal that the gate would give a row of this season."""
    action_context = _action_context.get()
    season = _require_current(season_id, action_context.season if action_context else read_season())
    require_state(season)
    return season


@overload
def action(service: Callable[P, R], /) -> Callable[P, R]: ...
@overload
def action(*, when: States = RUNNING, by_anyone: bool = False) -> Callable[[Callable[P, R]], Callable[P, R]]: ...
def action(service: Callable[P, R] | None = None, /, *, when: States = RUNNING, by_anyone: bool = False) -> Any:
    """Make a keyword-only service pass the gate, while the season is in one of the states `when`.

    A banned or deleted `player` argument is refused, unless `by_anyone`.
    """

    def decorate(service: Callable[P, R]) -> Callable[P, R]:
        @wraps(service)
        def through_the_gate(*args: P.args, **kwargs: P.kwargs) -> R:
            outermost = _action_context.get() is None
            with _hold() as action_context:
                require_state(action_context.season, when)
                if outermost:
                    _reload_arguments(kwargs, action_context.season, by_anyone)
                return service(*args, **kwargs)

        return through_the_gate

    return decorate(service) if service else decorate


@contextmanager
def _hold() -> Iterator[ActionContext]:
    if action_context := _action_context.get():
        with transaction.atomic(savepoint=False):
            yield action_context
        return
    locked_at, freed_at = None, []
    try:
        with transaction.atomic():
            lock_world()
            locked_at = time.perf_counter()
            # The first to run. The others send tasks and pushes, when the gate is free again.
            transaction.on_commit(lambda: freed_at.append(time.perf_counter()))
            action_context = ActionContext(read_season())
            token = _action_context.set(action_context)
            try:
                yield action_context
                action_context.flush()
            finally:
                _action_context.reset(token)
    finally:
        if locked_at is not None:
            seconds = min([*freed_at, time.perf_counter()]) - locked_at
            if seconds > LONG_HOLD_SECONDS:
                logger.warning("An action held the gate for %.2f s", seconds)
            for observe in observers:
                observe(seconds)


def _reload_arguments(arguments: dict[str, Any], season: Season | None, by_anyone: bool) -> None:
    """What the caller read may have changed while it waited for the lock."""
    for name, value in arguments.items():
        if isinstance(value, models.Model) and value.pk is not None:
            arguments[name] = _reloaded(value, season)
    if not by_anyone and not getattr(arguments.get("player"), "is_active", True):
        raise Forbidden("account_closed", _("This account is closed."))


def _reloaded(stale: models.Model, season: Season | None) -> models.Model:
    season_id = stale.pk if isinstance(stale, Season) else getattr(stale, "season_id", None)
    if season_id is not None:
        _require_current(season_id, season)
    if season is not None and isinstance(stale, Season):
        return season
    fresh = read_row(stale._meta.model, pk=stale.pk)
    if fresh is None:
        raise Missing("not_found", _("That no longer exists."))
    if season_id is not None:
        setattr(fresh, "season", season)  # noqa: B010
    return fresh


def _require_current(season_id: int, season: Season | None) -> Season:
    if season is None or season_id != season.pk:
        raise Refusal("past_season", _("That belongs to a past season."))
    return season
