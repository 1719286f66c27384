"""What every reader yields: a round with its rules, or the reason that a line gave none."""

from datetime import datetime

from msgspec import Struct

from tables.engine.events import Event
from tables.engine.rules import Rules
from tables.history.log_events import RoundClosed
from tables.terminal import printable

YEARS = range(1900, 3000)
"""Outside these a time is a typing mistake, and may not survive a change of time zone."""


class RecordedRound(Struct, gc=False):
    id: str
    rules: Rules
    events: list[Event]
    rules_name: str = ""
    table: str | None = None
    dealer: str | None = None
    shoe: str | None = None
    at: datetime | None = None
    line: int = 0
    closed: RoundClosed | None = None  # how a log settled it at the time


class Problem(Struct, frozen=True):
    line: int | None
    cause: str

    def __str__(self) -> str:
        cause = printable(self.cause)  # which may quote the file
        return f"line {self.line}: {cause}" if self.line else cause
