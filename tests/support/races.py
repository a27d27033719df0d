"""Two requests at once on PostgreSQL, in the worst order that the database's locks allow.

Each runs up to its first write, and waits there until the other has got as far, has finished, or is blocked by a
lock. So without a lock both have read before either writes, on every run.
"""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from core.actions.refusals import Refusal
from core.models import IdempotencyRecord, World

# Writing to these is how a request takes a lock.
LOCK_TABLES = (World._meta.db_table, IdempotencyRecord._meta.db_table)
HANG_SECONDS = 60


class _Contender:
    def __init__(self, work):
        self.work = work
        self.process_id = None
        self.arrived = threading.Event()

    def run(self, go):
        def wait_before_the_first_write(execute, sql, params, many, context):
            if sql.startswith(("INSERT", "UPDATE", "DELETE")) and not any(table in sql for table in LOCK_TABLES):
                self.arrived.set()
                assert go.wait(HANG_SECONDS)
            return execute(sql, params, many, context)

        try:
            connection.ensure_connection()
            self.process_id = connection.connection.info.backend_pid
            with connection.execute_wrapper(wait_before_the_first_write):
                return self.work()
        except Refusal as refusal:
            return refusal
        finally:
            self.arrived.set()
            connection.close()

    def is_ready(self):
        if self.arrived.is_set():
            return True
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_blocking_pids(%s::integer)", [self.process_id])
            return bool(cursor.fetchone()[0])


def race(*tasks):
    """Run each function on a connection of its own. Returns what each returned, or its refusal."""
    contenders, go = [_Contender(work) for work in tasks], threading.Event()
    deadline = time.monotonic() + HANG_SECONDS
    with ThreadPoolExecutor(len(tasks)) as pool:
        outcomes = [pool.submit(contender.run, go) for contender in contenders]
        try:
            while not all(contender.is_ready() for contender in contenders):
                assert time.monotonic() < deadline, "A contender neither wrote, finished nor waited for a lock."
                time.sleep(0.005)
        finally:
            go.set()
    return [outcome.result() for outcome in outcomes]


def refusals(outcomes):
    return [outcome.code for outcome in outcomes if isinstance(outcome, Refusal)]
