"""The events that the log adds around a round's own, and how a record's events are spelled."""

from collections.abc import Sequence
from datetime import datetime

import msgspec
from msgspec import Raw, Struct

from tables.engine.events import Event, Observation
from tables.engine.rules import Rules


class RulesPosted(Observation, frozen=True, gc=True, tag="rules_posted"):
    """The full rules, so that they are sealed with the rounds dealt under them."""

    name: str
    rules: Rules
    version: int | None = None


class RoundStarted(Observation, frozen=True, tag="round_started"):
    id: str
    rules: int  # the position of the record that posted them
    table: str | None = None
    dealer: str | None = None
    shoe: str | None = None
    at: datetime | None = None


class Owed(Struct, frozen=True, omit_defaults=True):
    seat: int
    cents: int | None
    wagers: dict[str, int] | None = None  # absent when there is only the main bet


class RoundClosed(Observation, frozen=True, tag="round_closed"):
    engine: int
    owed: list[Owed]


type LogEvent = Event | RulesPosted | RoundStarted | RoundClosed

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(list[LogEvent]).decode


def encode_events(events: Sequence[LogEvent]) -> bytes:
    return _encode(events)


def decode_events(text: Raw) -> list[LogEvent]:
    events: list[LogEvent] = _decode(text)
    return events
