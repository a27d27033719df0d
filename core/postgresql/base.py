from typing import Any

from django.db.backends.postgresql import base
from psycopg import Connection, OperationalError
from psycopg.pq import TransactionStatus

from core.postgresql.timeouts import timeouts_sql


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Connection[Any]:
        """With its timeouts set, which also shows that it works.

        After a restart of PostgreSQL all of a pool's connections are dead. The pool's own check pauses longer after
        each one, and runs out of time before it reaches a new one.
        """
        pool: Any = self.pool  # type: ignore[attr-defined]
        may_be_stale = pool.max_size if pool else 0
        while True:
            connection = super().get_new_connection(conn_params)
            try:
                connection.autocommit = True
                connection.execute(timeouts_sql())
            except OperationalError:
                connection.close()
                if pool:
                    pool.putconn(connection)
                if not may_be_stale:
                    raise
                may_be_stale -= 1
            else:
                return connection

    def _set_autocommit(self, autocommit: bool) -> None:
        """Each transaction sets the timeouts again, since PgBouncer may have given it another session."""
        super()._set_autocommit(autocommit)  # type: ignore[misc]
        if not autocommit:
            try:
                with self.wrap_database_errors:
                    self.connection.execute(timeouts_sql())
            except BaseException:
                self.close()  # Django would go on as if no transaction had begun.
                raise

    def chunked_cursor(self) -> Any:
        """A cursor on the server only inside a transaction, since PgBouncer loses one that outlives it."""
        in_transaction = self.connection and self.connection.info.transaction_status != TransactionStatus.IDLE
        return super().chunked_cursor() if in_transaction else self.cursor()
