"""The events that the log adds around a round's own, and how a record's events are spelled."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NamedTuple, Self

import msgspec
from msgspec import Struct

from tables.engine.cards import Card
from tables.engine.events import Event, Observation, Ruling, Void
from tables.engine.rules import Rules
from tables.history.day_events import DAY_EVENTS, DayEvent
from tables.ledger.chain import Entry

type Source = Literal["simulated", "keyed", "device", "video"]
type ReviewVerdict = Literal["confirmed", "dismissed", "recovered"]
type CorrectionKind = Literal["void", "ruling", "adjustment", "restatement"]


class RulesPosted(Observation, frozen=True, gc=True, tag="rules_posted"):
    """The full rules, so that they are sealed with the rounds dealt under them."""

    name: str
    rules: Rules
    version: int | None = None
    edges: dict[str, float] | None = None  # in percent, for "main" and each side bet
    since: datetime | None = None  # when they take effect, if that is later than the record
    own_limits: bool = False  # the table's limits stand in for the version's


class RoundStarted(Observation, frozen=True, tag="round_started"):
    id: str
    rules: int  # the position of the record that posted them
    table: str | None = None
    dealer: str | None = None
    shoe: str | None = None
    at: datetime | None = None
    source: Source | None = None


class HoleCardDealt(Observation, frozen=True, tag="hole_card_dealt"):
    """Keeps the place of a card that is still secret. A hash of it would fall to 52 guesses."""


class HoleCardTurned(Observation, frozen=True, tag="hole_card_turned"):
    card: Card


class Struck(Observation, frozen=True, tag="struck"):
    entry: int  # the position of the mistyped record


class Relieved(Observation, frozen=True, tag="relieved"):
    """Another dealer has the table now than the one who began the round."""

    dealer: str


class Requested(Observation, frozen=True, tag="requested"):
    """A ruling or void from a dealer or a device. It does nothing until it is approved."""

    asked: Ruling | Void


class Declined(Observation, frozen=True, tag="declined"):
    request: int  # its number at the table
    reason: str


class Correction(Observation, frozen=True, tag="correction"):
    """A supervisor's change to a round. The rest of the record's events are the change."""

    round: int  # the position of its first record
    kind: CorrectionKind
    reason: str
    request: int | None = None


class Reviewed(Observation, frozen=True, tag="reviewed"):
    """A verdict on a finding, named by more than its number in case a later engine renumbers."""

    round: int  # the position of its first record
    finding: int
    code: str
    seat: int | None
    verdict: ReviewVerdict
    reason: str


class Owed(Struct, frozen=True, omit_defaults=True):
    seat: int
    cents: int | None
    wagers: dict[str, int] | None = None  # absent when there is only the main bet


class RoundClosed(Observation, frozen=True, tag="round_closed"):
    engine: int
    owed: list[Owed]


type LogEvent = (
    Event
    | DayEvent
    | RulesPosted
    | RoundStarted
    | HoleCardDealt
    | HoleCardTurned
    | Struck
    | Relieved
    | Requested
    | Declined
    | Correction
    | RoundClosed
    | Reviewed
)

_APART_FROM_PLAY = DAY_EVENTS | {Declined, Reviewed, RulesPosted}

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(list[LogEvent]).decode


def encode_events(events: Sequence[LogEvent]) -> bytes:
    return _encode(events)


class Logged(NamedTuple):
    """One record, decoded."""

    position: int
    at: datetime
    actor: str
    events: Sequence[LogEvent]

    @classmethod
    def of(cls, entry: Entry) -> Self:
        return cls(entry.position, entry.at, entry.actor, _decode(entry.events))


def is_play(record: Logged) -> bool:
    """Does it belong to a round? A shoe may be shuffled in the same record."""
    return not _APART_FROM_PLAY.issuperset(map(type, record.events))
