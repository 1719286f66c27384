"""Check a stream's read models against its records, without holding up the floor."""

from collections.abc import Callable

from django.db import connection
from django.db.models import Model

from tables.ledger.chain import Altered
from tables.models import Record, Stream
from tables.store.projecting.projection import READ_MODELS
from tables.store.rebuilding import project
from tables.store.sql import select


def differences(stream: Stream, progress: Callable[[int], object]) -> list[str]:
    """Call it in a `snapshot`.

    On both databases a temporary table hides a real one of the same name, from this connection
    alone. So the ordinary projection fills a scratch copy, which SQL then compares.
    """
    [(real,)] = (
        select("SELECT current_schema()") if connection.vendor == "postgresql" else [("main",)]
    )
    real = connection.ops.quote_name(real)
    for model in READ_MODELS:
        table = model._meta.db_table
        _execute(f"CREATE TEMPORARY TABLE {table} AS SELECT * FROM {real}.{table} WHERE FALSE")
        _execute(f"CREATE UNIQUE INDEX {table}_scratch ON {table} ({_key(model)})")
    try:
        project(stream, progress)
    except Altered as altered:
        return [str(altered)]
    return [fault for model in READ_MODELS if (fault := _first_difference(stream, model, real))]


def orphans() -> list[str]:
    """SQLite's shell doesn't enforce foreign keys, and an owner can drop them anywhere."""
    known = set(Stream.objects.values_list("pk", flat=True))
    faults = []
    models: list[type[Model]] = [Record, *READ_MODELS]
    for model in models:
        # Each stream's rows are a range of the key, so this reads only the gaps between them.
        streams = model._default_manager.order_by("stream_id").values_list("stream_id", flat=True)
        found = streams.first()
        while found is not None and (found in known or Stream.objects.filter(pk=found).exists()):
            found = streams.filter(stream_id__gt=found).first()
        if found is not None:
            faults.append(
                f"A {model._meta.verbose_name} row was added for stream {found}, which isn't there."
            )
    return faults


def _first_difference(stream: Stream, model: type[Model], real: str) -> str | None:
    table, key = model._meta.db_table, _key(model)
    stored = f"SELECT * FROM {real}.{table} WHERE stream_id = {stream.pk:d}"
    replayed = f"SELECT * FROM {table}"
    for one, other, how in (
        (stored, replayed, "isn't what the log gives"),
        (replayed, stored, "is missing"),
    ):
        for row in select(
            f"SELECT {key} FROM ({one} EXCEPT {other}) AS unlike ORDER BY {key} LIMIT 1"
        ):
            names = ("record" if f.name == "position" else f.name for f in model._meta.pk_fields)
            where = [
                f"{name} {value}"
                for name, value in zip(names, row, strict=True)
                if name != "stream"
            ]
            place = f" at {', '.join(where)}" if where else ""
            return (
                f"A read model of {stream} was altered{place}: its {model._meta.verbose_name} row "
                f"{how}."
            )
    return None


def _key(model: type[Model]) -> str:
    return ", ".join(connection.ops.quote_name(str(f.column)) for f in model._meta.pk_fields)


def _execute(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)
