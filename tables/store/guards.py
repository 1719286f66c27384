"""Triggers that make append-only tables so in the database itself."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from casino.append_only import AppendOnly


def guarded_tables() -> list[str]:
    return [model._meta.db_table for model in apps.get_models() if issubclass(model, AppendOnly)]


def install_guards(using: str = DEFAULT_DB_ALIAS, **signal: Any) -> None:
    """Runs after every migrate, since SQLite drops a table's triggers when it rebuilds it."""
    connection = connections[using]
    statements = _sqlite if connection.vendor == "sqlite" else _postgresql
    with transaction.atomic(using), connection.cursor() as cursor:
        for table in set(guarded_tables()).intersection(connection.introspection.table_names()):
            for statement in statements(connection, table):
                cursor.execute(statement)


def _sqlite(connection: BaseDatabaseWrapper, table: str) -> Iterator[str]:
    with connection.cursor() as cursor:
        constraints = connection.introspection.get_constraints(cursor, table).values()
    keys = [["rowid"], *(c["columns"] for c in constraints if c["unique"] or c["primary_key"])]
    # INSERT OR REPLACE deletes the row in its way without firing the delete trigger.
    clashes = " OR ".join(
        f"EXISTS (SELECT 1 FROM {table} WHERE {' AND '.join(f'{c} = NEW.{c}' for c in key)})"
        for key in keys
    )
    for action, when in (("UPDATE", ""), ("DELETE", ""), ("INSERT", f"WHEN {clashes}")):
        trigger = f"{table}_no_{action.lower()}"
        yield f"DROP TRIGGER IF EXISTS {trigger}"
        yield (
            f"CREATE TRIGGER {trigger} BEFORE {action} ON {table} {when} "
            f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
        )


def _postgresql(connection: BaseDatabaseWrapper, table: str) -> Iterator[str]:
    yield """
        CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
            RAISE integrity_constraint_violation USING MESSAGE = TG_TABLE_NAME || ' is append-only';
        END $$
    """
    yield (
        f"CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {table} "
        "FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
    )
