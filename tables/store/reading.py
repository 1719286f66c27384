"""Read records back, checking their seals."""

from collections.abc import Iterator

from tables.history.log_events import LogEvent, RulesPosted, decode_events
from tables.ledger.chain import Altered, Chain, Entry, Sealed, unseal
from tables.models import Record, Stream


def read_record(stream: Stream, position: int) -> tuple[Sealed, list[LogEvent]]:
    try:
        record = Record.objects.get(pk=(stream.pk, position)).sealed
    except Record.DoesNotExist:
        raise Altered(stream.name, position, "it is missing") from None
    return record, decode_events(unseal(stream.name, record).events)


def read_rules(stream: Stream, position: int) -> RulesPosted:
    match read_record(stream, position)[1]:
        case [RulesPosted() as posted]:
            return posted
    raise Altered(stream.name, position, "it should hold house rules")


def read_stream(stream: Stream) -> Iterator[Entry]:
    """Every record in order, in flat memory, following the hash chain."""
    chain = Chain(stream.name)
    rows = stream.records.order_by("position").values_list("position", "command", "hash", "text")
    for row in rows.iterator():
        yield chain.follow(Sealed(*row))
