"""The whole database as one file, which restores into SQLite or PostgreSQL alike.

A backup names the migrations that it was made under. Restoring builds that schema, fills it, and
migrates on from there, so a later release can always read it.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import batched
from typing import Any, Literal

import msgspec
from django.apps import apps
from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model
from msgspec import Struct

from casino.snapshot import snapshot
from tables.store.guards import install_guards
from tables.store.projecting.projection import READ_MODELS

_LEFT_OUT = {"sessions.Session", *(model._meta.label for model in READ_MODELS)}
_MADE_BY_STARTING = (
    "auth.Permission",
    "contenttypes.ContentType",
    "installation.Installation",
    "tables.Verification",
)


class BadBackup(Exception):
    pass


class Start(Struct, tag="pitbook_backup"):
    format: Literal[1]
    migrations: list[tuple[str, str]]


class Rows(Struct, tag="rows"):
    model: str
    fields: list[str]
    rows: list[tuple[Any, ...]]


class End(Struct, tag="end"):
    rows: int


def backup_lines(progress: Callable[[int], object]) -> Iterator[bytes]:
    """Of one moment, while the floor goes on."""
    encode, total = msgspec.json.Encoder().encode, 0
    with snapshot():
        yield encode(Start(1, MigrationExecutor(connection).loader.graph.leaf_nodes())) + b"\n"
        for model in _stored(apps):
            fields = [field.attname for field in model._meta.concrete_fields]
            size = 1 if model._meta.label == "tables.Upload" else 500  # each holds a whole file
            rows = model._base_manager.order_by().values_list(*fields).iterator(size)
            for batch in batched(rows, size, strict=False):
                yield encode(Rows(model._meta.label, fields, list(batch))) + b"\n"
                total += len(batch)
                progress(len(batch))
    yield encode(End(total)) + b"\n"


def load_backup(lines: Iterable[bytes], progress: Callable[[int], object]) -> int:
    """Into an empty database, all or none. Returns how many rows."""
    parts = map(msgspec.json.Decoder(Start | Rows | End).decode, lines)
    if not isinstance(start := next(parts, None), Start):
        raise BadBackup("it isn't a Pitbook backup")
    then, total = _build_schema(start.migrations), 0
    with transaction.atomic():
        for label in _MADE_BY_STARTING:
            then.get_model(label)._base_manager.all().delete()
        if any(model._base_manager.exists() for model in _stored(then)):
            raise BadBackup("the database already holds data; restore into an empty one")
        for part in parts:
            if not isinstance(part, Rows):
                break
            _insert(then.get_model(part.model), part)
            total += len(part.rows)
            progress(len(part.rows))
        else:
            raise BadBackup("it has been cut short")
        if part != End(total) or next(parts, None):  # reading on has gzip check its sum
            raise BadBackup("it has been changed")
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), _stored(then)):
                cursor.execute(statement)
    return total


def _build_schema(migrations: list[tuple[str, str]]) -> Apps:
    executor = MigrationExecutor(connection)
    if not set(migrations) <= executor.loader.graph.nodes.keys():
        raise BadBackup("it is from a later release; upgrade first")
    if any(backwards for _, backwards in executor.migration_plan(migrations)):
        raise BadBackup("it is from an earlier release; restore it before running migrate")
    executor.migrate(migrations)
    install_guards()  # which only the migrate command would otherwise do
    return executor.loader.project_state(migrations).apps


def _stored(registry: Apps) -> list[type[Model]]:
    models = registry.get_models(include_auto_created=True)
    return [m for m in models if m._meta.label not in _LEFT_OUT and not m._meta.proxy]


def _insert(model: type[Model], part: Rows) -> None:
    """Past the ORM, which would stamp rows with today's date."""
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields, quote = [by_name[name] for name in part.fields], connection.ops.quote_name
    rows = [
        [
            f.get_db_prep_save(f.to_python(value), connection)
            for f, value in zip(fields, row, strict=True)
        ]
        for row in part.rows
    ]
    columns, blanks = (
        ", ".join(quote(str(f.column)) for f in fields),
        ", ".join(["%s"] * len(fields)),
    )
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({blanks})", rows
        )
