"""Read records back, checking their seals."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db import OperationalError

from tables.audit.logged import LoggedRound
from tables.history.log_events import Logged, RoundStarted, RulesPosted
from tables.ledger.chain import Altered, Chain, Entry, Sealed, unseal
from tables.models import Record, Stream
from tables.store.sql import select

_COLUMNS = ", ".join(Sealed._fields)
_RECORDS = f"SELECT {_COLUMNS} FROM {Record._meta.db_table} WHERE stream_id = %s"


def records_of_commands(stream: Stream, commands: Sequence[str]) -> list[Sealed]:
    # "+ 0" rules out the primary key, which PostgreSQL may scan for a stream new to its statistics.
    return _records_among(
        _RECORDS.replace("stream_id", "stream_id + 0"), stream, "command", commands
    )


def _records_among(
    query: str, stream: Stream, column: str, values: Sequence[object]
) -> list[Sealed]:
    blanks = ", ".join(["%s"] * len(values)) or "NULL"
    rows = select(f"{query} AND {column} IN ({blanks})", stream.pk, *values)
    return [Sealed(*row) for row in rows]


def head_of(stream: Stream) -> Chain:
    last = f"SELECT position, hash FROM {Record._meta.db_table} WHERE stream_id = %s"
    rows = select(f"{last} ORDER BY position DESC LIMIT 1", stream.pk)
    return Chain(stream.name, *(rows[0] if rows else ()))


def read_records(stream: Stream, positions: Sequence[int]) -> list[Logged]:
    found = {
        record.position: record
        for record in _records_among(_RECORDS, stream, "position", positions)
    }
    if missing := set(positions).difference(found):
        raise Altered(stream.name, min(missing), "it is missing")
    return [Logged.of(unseal(stream.name, found[position])) for position in positions]


def read_rules(stream: Stream, position: int) -> RulesPosted:
    match read_records(stream, [position]):
        case [Logged(events=[RulesPosted() as posted])]:
            return posted
    raise Altered(stream.name, position, "it should hold house rules")


def read_round(stream: Stream, positions: Sequence[int]) -> LoggedRound:
    records = read_records(stream, positions)
    if not isinstance(records[0].events[0], RoundStarted):
        raise Altered(stream.name, positions[0], "it should hold a round")
    return LoggedRound.of(records)


def stored_records(stream: str, *, after: int = 0, through: int = 2**62) -> Iterator[Sealed]:
    """Unchecked, in order and in flat memory, with no cursor left open between batches."""
    query = f"{_RECORDS} AND position > %s AND position <= %s ORDER BY position LIMIT 500"

    def batch(pk: int, after: int) -> list[tuple[Any, ...]]:
        try:
            # A narrow range keeps PostgreSQL from sorting the rest. The wide one crosses a gap.
            narrow = min(max(after, 0) + 500, through)
            return select(query, pk, after, narrow) or select(query, pk, after, through)
        except OperationalError as error:
            if "Could not decode" not in str(error):
                raise
            raise Altered(
                stream, max(after, 0) + 1, "it, or one of the next 500, isn't UTF-8"
            ) from None

    after = after or -(2**62)  # a forged record may be numbered anything
    for pk in Stream.objects.filter(name=stream).values_list("pk", flat=True):
        while rows := batch(pk, after):
            yield from map(Sealed._make, rows)
            after = rows[-1][0]


def read_stream(stream: Stream) -> Iterator[Entry]:
    """Every record in order, following the hash chain."""
    return map(Chain(stream.name).follow, stored_records(stream.name))
