"""What the floor's calls take and give."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from tables.audit.reports import RoundLine
from tables.engine.cards import Card
from tables.engine.events import MAX_EVENTS, Event, Label
from tables.engine.findings import Code, Finding
from tables.engine.prompts import Awaiting, Move
from tables.engine.rules import Rules

type Events = Annotated[list[Event], Meta(max_length=MAX_EVENTS)]


class WholeRoundBody(Struct):
    """A finished round. Without `at`, it was dealt now. Without `shoe`, it counts towards none."""

    id: Label
    events: Events
    shoe: Label | None = None
    at: datetime | None = None

    def __post_init__(self) -> None:
        if self.id == "":
            raise ValueError("id can't be empty")


class MoveBody(Struct, forbid_unknown_fields=True):
    """The next entry in a round. `version` is from the last answer, or 0 to start the round."""

    round: Label
    version: Annotated[int, Meta(ge=0, le=2 * MAX_EVENTS)]
    events: Events = []
    strike: Annotated[bool, Meta(description="Take back the latest entry.")] = False
    close: Annotated[bool, Meta(description="End the round, after these events.")] = False
    shoe: Annotated[Label | None, Meta(description="Read at version 0 only.")] = None

    def __post_init__(self) -> None:
        if self.round == "":
            raise ValueError("round can't be empty")
        if self.strike == bool(self.events or self.close):
            raise ValueError("give events, close or both; or strike alone")


class InPlay(Struct):
    round: str
    version: int


class TableLine(Struct):
    name: str
    in_use: bool


class TableDetail(TableLine):
    """`rules` holds the limits that are posted now."""

    open: bool
    in_play: InPlay | None
    rules_name: str
    rules_version: int | None
    rules: Rules


class Due(Struct):
    awaiting: Awaiting
    seat: int | None
    hand: int | None


class Allowed(Struct):
    move: Move
    seat: int


class SeatShowing(Struct):
    seat: int
    hands: list[list[Card | None]]


class RoundState(Struct):
    """A card is null while it is face down. `audit` is null until the round closes."""

    round: str
    version: int
    next: Due | None
    moves: list[Allowed]
    dealer: list[Card | None]
    seats: list[SeatShowing]
    findings: list[Finding]
    audit: RoundLine | None


class RoundSummary(Struct):
    """`owed` and `paid` are the players' net, or null if any seat's isn't known."""

    round: str
    at: datetime
    seats: int
    bets: int
    owed: int | None
    paid: int | None
    findings: list[Code]


class TablePage(Struct):
    next: str | None
    previous: str | None
    results: list[TableLine]


class RoundPage(Struct):
    next: str | None
    previous: str | None
    results: list[RoundSummary]
