"""Celery's worker: in a thread beside the web server, or as a process of its own that forks."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

from celery.bootsteps import RUN  # type: ignore[attr-defined]
from celery.concurrency.base import BasePool, apply_target
from celery.exceptions import WorkerShutdown
from celery.worker import WorkController, state
from celery.worker.consumer import Consumer
from django.db import connections

from planetwars.celery import BACKGROUND, DEFAULT, SWEEP, app
from planetwars.runner.interpreter import settle_interpreter

THREADS_BY_QUEUE = {DEFAULT: 3, BACKGROUND: 3, SWEEP: 1}
ALONE: dict[str, Any] = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True}


class _ThreadsByQueue(BasePool):
    """Celery's thread pool, but with threads for each queue, so that no queue can starve another."""

    body_can_be_buffer = True
    signal_safe = False

    def on_start(self) -> None:
        self._executors = {queue: ThreadPoolExecutor(size, queue) for queue, size in THREADS_BY_QUEUE.items()}

    def on_apply(
        self, target: Callable[..., Any], args: Any, kwargs: Any, callback: Any, accept_callback: Any, **unused: Any
    ) -> None:
        _name, _id, request, *_body = args
        executor = self._executors[request["delivery_info"]["routing_key"]]
        executor.submit(apply_target, target, args, kwargs, callback, accept_callback)

    def on_stop(self) -> None:
        """Finish the tasks in hand. Those still waiting are rows in the database, and will be sent again."""
        for executor in self._executors.values():
            executor.shutdown(wait=False, cancel_futures=True)
        for executor in self._executors.values():
            executor.shutdown()


class _PromptConsumer(Consumer):
    def loop(self, _self: Consumer, connection: Any, consumer: Any, blueprint: Any, *unused: Any) -> None:
        """Celery's blocking loop looks up only every two seconds, which would delay each stop by as much."""
        consumer.on_message = self.create_task_handler()
        consumer.consume()
        self.on_ready()
        while blueprint.state == RUN:
            if state.should_stop:
                raise WorkerShutdown(0)
            self.perform_pending_operations()
            with suppress(TimeoutError):
                connection.drain_events(timeout=0.1)


@contextmanager
def running_worker() -> Iterator[threading.Thread]:
    worker = WorkController(
        app=app,
        pool_cls=_ThreadsByQueue,
        consumer_cls=_PromptConsumer,
        concurrency=sum(THREADS_BY_QUEUE.values()),
        prefetch_multiplier=0,  # No limit, or one queue's backlog would use up the others' share.
        use_eventloop=False,
        **ALONE,
    )
    thread = threading.Thread(target=worker.start, name="worker", daemon=True)
    thread.start()
    try:
        yield thread
    finally:
        state.should_stop = True  # type: ignore[assignment]
        thread.join()
        state.should_stop = None


def run_forking_worker(*, queues: Sequence[str], processes: int | None) -> int:
    """Work until SIGTERM or Ctrl-C, and return the exit status."""
    connections.close_all()  # Children must not share the parent's.
    app.log.already_setup = True  # Django's LOGGING stays in charge.
    worker = app.Worker(queues=queues, concurrency=processes, pool="prefork", quiet=True, **ALONE)
    settle_interpreter()
    worker.start()
    return worker.exitcode or 0
