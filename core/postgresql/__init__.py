"""Django's PostgreSQL backend, with limits on waiting. It keeps no state in a session that PgBouncer could lose."""
