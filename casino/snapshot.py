from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction


@contextmanager
def snapshot() -> Iterator[None]:
    """One view of the database, which blocks no writer. Whatever is written in it is dropped."""
    database: Any = connections[DEFAULT_DB_ALIAS]
    database.ensure_connection()
    outermost, mode = not database.in_atomic_block, getattr(database, "transaction_mode", None)
    database.transaction_mode = "DEFERRED"  # SQLite's; the usual IMMEDIATE takes the write lock
    try:
        with transaction.atomic():
            if outermost and database.vendor == "postgresql":
                database.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield
            transaction.set_rollback(True)
    finally:
        database.transaction_mode = mode
