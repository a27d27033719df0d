"""The Celery application. Tasks carry ids and are safe to lose or repeat, because the sweep sends what is due."""

from typing import Any

import django
from celery import Celery, Task
from celery.loaders.app import AppLoader
from django.apps import apps
from django.conf import settings
from django.db import close_old_connections
from kombu import Queue

from core.actions.queues import BACKGROUND, DEFAULT, QUEUES, SWEEP
from core.processes.outages import note_failure


class DatabaseTask(Task):
    """Treats connections as a request does: kept while they are healthy, and given back if they are a pool's."""

    def before_start(self, *args: Any) -> None:
        if not self.request.is_eager:
            close_old_connections()

    def on_failure(self, error: Exception, *args: Any) -> None:
        note_failure(error)

    def after_return(self, *args: Any) -> None:
        self.before_start()


class DjangoLoader(AppLoader):
    def init_worker(self) -> None:
        """On macOS and Windows a worker's child is a new interpreter, where Django is not set up yet."""
        if not apps.ready:
            django.setup()
        super().init_worker()


def _transport_options() -> dict[str, Any]:
    if settings.EMBEDDED:
        return {"polling_interval": 0.05}
    return {"global_keyprefix": "planetwars:", "max_retries": 0, **settings.REDIS_TIMEOUTS}


# Celery's Django fix-up would reconnect to the database for every task, and put the current folder on sys.path.
# The type stubs know too little of the parts that the runner uses.
app: Any = Celery("planetwars", task_cls=DatabaseTask, loader=DjangoLoader, fixups=[])
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://localhost",
    # Left to itself, Celery accepts any certificate.
    broker_use_ssl={"ssl_cert_reqs": "required"} if settings.REDIS_URL.lower().startswith("rediss:") else None,
    broker_transport_options=_transport_options(),
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_pool_limit=32,
    imports=["core.actions.tasks", "planetwars.sweep.tasks"],
    task_queues=[Queue(name, routing_key=name) for name in QUEUES],
    task_default_queue=DEFAULT,
    task_ignore_result=True,
    task_publish_retry=False,  # A request must not wait for a dead broker.
    task_acks_late=True,  # With a prefetch of one, a busy process then holds no task back from an idle one.
    worker_prefetch_multiplier=1,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    beat_schedule={
        "sweep": {"task": "planetwars.sweep.tasks.sweep", "schedule": 1, "options": {"queue": SWEEP}},
        "tidy up": {"task": "planetwars.sweep.tasks.tidy_up", "schedule": 3600, "options": {"queue": BACKGROUND}},
    },
)
app.set_default()
