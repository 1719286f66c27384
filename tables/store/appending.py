"""The one way into the log."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from itertools import batched
from typing import NamedTuple

from django.db import connection, transaction
from django.utils import timezone

from tables.audit.replay import Replay
from tables.history.log_events import LogEvent, Logged, encode_events
from tables.ledger.chain import Sealed, unseal
from tables.models import Record, Stream
from tables.store.projecting.projection import Projection
from tables.store.reading import head_of, records_of_commands
from tables.store.sql import insert_rows, select
from tables.store.state import State

BATCH = 500


class Stale(Exception):
    """The table has moved on since the caller last saw it. The message says how."""


class Command(NamedTuple):
    id: str
    """Unique in its stream. Sending it again appends nothing."""
    decide: Callable[[State], Sequence[LogEvent]]
    """Gives the events to append. Raising stores nothing from the whole call."""
    objection: Callable[[Logged], str | None] = lambda record: None
    """Says why the record that is already under this id isn't what was asked for, if it isn't."""


class Appended(NamedTuple):
    new: int  # how many of the commands
    state: State
    last_audit: Replay | None  # of the last round that they closed or corrected


@transaction.atomic
def append(
    stream: Stream, actor: str, commands: Iterable[Command], at: datetime | None = None
) -> Appended:
    """Append a record for each new command, all or none. `at` is for simulated history."""
    lock(stream)
    chain = head_of(stream)
    projection = Projection(state := State(stream, at or timezone.now()))
    start = state.position = chain.position
    for batch in batched(commands, BATCH, strict=False):
        earlier = records_of_commands(stream, [command.id for command in batch])
        known = {record.command: record for record in earlier}
        new: list[Sealed] = []
        for command in batch:
            if record := known.get(command.id):
                if objection := command.objection(Logged.of(unseal(stream.name, record))):
                    raise Stale(objection)
                continue
            events = command.decide(state)
            known[command.id] = chain.seal(state.now, actor, command.id, encode_events(events))
            new.append(known[command.id])
            projection.take(Logged(chain.position, state.now, actor, events))
        if new:
            insert_rows(Record, [{"stream_id": stream.pk, **record._asdict()} for record in new])
            projection.save()
            state.save_secret()
    return Appended(chain.position - start, state, projection.rounds.last_audit)


def lock(stream: Stream) -> None:
    """Make the stream's other writers wait for this transaction. On SQLite, they already do."""
    if connection.vendor == "postgresql":
        # Not a row lock, which needs the right to update a table that is append-only.
        select("SELECT pg_advisory_xact_lock(%s)", stream.pk)
