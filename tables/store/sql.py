"""Plain SQL for the hot paths, where building querysets and instances is most of the time."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from django.db import connection, models

type Row = dict[str, Any]


def select(query: str, *values: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return list(cursor.fetchall())


def insert_rows(model: type[models.Model], rows: Sequence[Row]) -> None:
    """Each row has the same columns in the same order."""
    if connection.vendor == "postgresql" and len(rows) > 1:
        with (
            connection.cursor() as cursor,
            connection.wrap_database_errors,
            cursor.copy(f"COPY {_target(model, rows[0])} FROM STDIN") as copy,
        ):
            for row in rows:
                copy.write_row(tuple(row.values()))
    else:
        _insert(model, rows)


def upsert_rows(model: type[models.Model], rows: Sequence[Row], *, add: bool = False) -> None:
    """Where a row's key is taken, its other columns replace those stored, or `add` to them."""
    if not rows:
        return
    quote, table = connection.ops.quote_name, model._meta.db_table
    keys = [str(field.column) for field in model._meta.pk_fields]
    changes = ", ".join(
        f"{name} = excluded.{name}" + (f" + {table}.{name}" if add else "")
        for name in (quote(column) for column in rows[0] if column not in keys)
    )
    _insert(model, rows, f"ON CONFLICT ({', '.join(map(quote, keys))}) DO UPDATE SET {changes}")


def _insert(model: type[models.Model], rows: Sequence[Row], on_conflict: str = "") -> None:
    if not rows:
        return
    values = [list(row.values()) for row in rows]
    if connection.vendor == "sqlite":  # which keeps a time as text. A round's rows share theirs
        adapt = lru_cache(1)(connection.ops.adapt_datetimefield_value)
        for place, column in enumerate(rows[0]):
            for row in values if column in _time_columns(model) else ():
                row[place] = adapt(row[place])
    blanks = ", ".join(["%s"] * len(rows[0]))
    query = f"INSERT INTO {_target(model, rows[0])} VALUES ({blanks}) {on_conflict}"
    with connection.cursor() as cursor:
        if len(values) == 1:
            cursor.execute(query, values[0])
        else:
            cursor.executemany(query, values)


def _target(model: type[models.Model], row: Row) -> str:
    return f"{model._meta.db_table} ({', '.join(map(connection.ops.quote_name, row))})"


@cache
def _time_columns(model: type[models.Model]) -> set[str | None]:
    return {f.column for f in model._meta.concrete_fields if isinstance(f, models.DateTimeField)}
