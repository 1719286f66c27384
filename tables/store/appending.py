"""The one way into the log."""

from collections.abc import Iterable, Sequence
from itertools import batched
from typing import Protocol

from django.db import transaction
from django.utils import timezone

from tables.history.log_events import LogEvent, decode_events, encode_events
from tables.ledger.chain import Chain, Sealed, unseal
from tables.models import Record, Stream
from tables.store.bulk import insert_rows
from tables.store.projection import Projection

BATCH = 500


class CommandReused(Exception):
    """A command's id is already in the stream, for something else."""


class Command(Protocol):
    @property
    def id(self) -> str:
        """Unique in its stream. Sending it again appends nothing."""

    def decide(self, state: Projection) -> Sequence[LogEvent]:
        """The events to append. Raising stores nothing from the whole call."""

    def made(self, events: Sequence[LogEvent]) -> bool:
        """Are these, found under this command's id, what it asked for?"""


@transaction.atomic
def append(stream: Stream, actor: str, commands: Iterable[Command]) -> int:
    """Append a record for each new command, all or none, and return how many were new."""
    lock(stream)
    head = stream.records.order_by("position").values_list("position", "hash").last()
    chain = Chain(stream.name, *head or ())
    start = chain.position
    state = Projection(stream)
    for batch in batched(commands, BATCH, strict=False):
        now = timezone.now()
        earlier = stream.records.filter(command__in=[command.id for command in batch])
        known = {record.command: record.sealed for record in earlier}
        new: list[Sealed] = []
        for command in batch:
            if record := known.get(command.id):
                if not command.made(decode_events(unseal(stream.name, record).events)):
                    raise CommandReused(f"{command.id} is already recorded, with other events")
                continue
            events = command.decide(state)
            record = known[command.id] = chain.seal(now, actor, command.id, encode_events(events))
            state.take(record.position, now, events)
            new.append(record)
        insert_rows(Record, [{"stream_id": stream.pk, **record._asdict()} for record in new])
        state.save()
    return chain.position - start


def lock(stream: Stream) -> None:
    """Make the stream's other writers wait for this transaction. On SQLite, they already do."""
    Stream.objects.select_for_update(no_key=True).get(pk=stream.pk)
