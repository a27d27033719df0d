"""Runs long arithmetic where it cannot slow the pages. Pool children import this module, so it imports no Django."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Any, TypeVar

Result = TypeVar("Result")

BATTLE_PROCESSES = 2 if (os.cpu_count() or 1) > 2 else 1  # A core is left for the pages.
BACKGROUND_PROCESSES = 1
BACKGROUND_NICENESS = 10

_pools: dict[bool, "_Pool"] = {}


def compute(function: Callable[..., Result], *args: Any, background: bool = False) -> Result:
    """Return `function(*args)`, from another process when this one also serves pages.

    The function must be pure and live in a module that imports no Django; its arguments and result must pickle.
    Background work has a process of its own at a lower priority, so it never delays a battle.
    """
    pool = _pools.get(background)
    return pool.run(function, args) if pool else function(*args)


def compute_each(
    function: Callable[..., Result], calls: Sequence[tuple[Any, ...]], *, background: bool = False
) -> list[Result]:
    """`compute` for many arguments in one trip, so that what they share is sent once."""
    return compute(_call_each, function, calls, background=background)


def _call_each(function: Callable[..., Result], calls: Sequence[tuple[Any, ...]]) -> list[Result]:
    return [function(*args) for args in calls]


@contextmanager
def computing_in_subprocesses() -> Iterator[None]:
    """Make `compute` use child processes, each started when it is first needed."""
    _pools[False] = _Pool(BATTLE_PROCESSES, niceness=0)
    _pools[True] = _Pool(BACKGROUND_PROCESSES, niceness=BACKGROUND_NICENESS)
    try:
        yield
    finally:
        while _pools:
            _pools.popitem()[1].close()


class _Pool:
    """A process pool that replaces itself when a child has been killed."""

    def __init__(self, size: int, niceness: int) -> None:
        self._size, self._niceness = size, niceness
        self._lock = threading.Lock()
        self._executor = self._new_executor()

    def run(self, function: Callable[..., Result], args: tuple[Any, ...]) -> Result:
        executor = self._executor
        try:
            return executor.submit(function, *args).result()
        except BrokenProcessPool:
            with self._lock:
                if self._executor is executor:
                    self._executor = self._new_executor()
            return self._executor.submit(function, *args).result()

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)

    def _new_executor(self) -> ProcessPoolExecutor:
        spawn = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(self._size, spawn, initializer=_settle_child, initargs=(self._niceness,))


def _settle_child(niceness: int) -> None:
    # Ctrl-C reaches the whole process group, and the parent must be left to finish the task in hand.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
