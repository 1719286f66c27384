"""A round put together from its records: entries, strikes, corrections and the settlement."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, Self

from tables.audit.drift import hold_to
from tables.audit.replay import Replay, replay
from tables.audit.shoes import CardCount
from tables.engine.applying import APPLY
from tables.engine.events import DealerCard, Event, Paid, Ruling, Void
from tables.engine.rules import Rules
from tables.history.day_events import ShoeStarted
from tables.history.log_events import (
    Correction,
    HoleCardDealt,
    HoleCardTurned,
    LogEvent,
    Logged,
    Relieved,
    Requested,
    RoundClosed,
    RoundStarted,
    Struck,
)

NEVER_RESTATED = (Paid, Ruling, Void)


@dataclass(slots=True)
class RoundEntry:
    """One record's part in the play."""

    position: int
    at: datetime
    actor: str
    events: list[Event]
    hole_card: int | None = None  # where among the events a card that is still secret belongs
    showed_hole_card: bool = False  # one that an earlier entry had dealt
    struck: RoundEntry | None = None  # by this later entry


class Corrected(NamedTuple):
    correction: Correction
    entry: RoundEntry
    in_play: bool  # made before the round closed, and so one of its entries


class LoggedRound:
    def __init__(self, first: Logged) -> None:
        started = first.events[0]
        assert isinstance(started, RoundStarted)
        self.started = started
        self.position = first.position
        self.at = started.at or first.at
        self.shoe = started.shoe
        self.dealer = started.dealer  # who had the table when the take and pay began
        self.had_the_table = [started.dealer]
        self.requests = 0
        self.positions: list[int] = []
        self.entries: list[RoundEntry] = []
        self.corrections: list[Corrected] = []
        self.closed: RoundClosed | None = None
        self.take(first)

    @classmethod
    def of(cls, records: Iterable[Logged]) -> Self:
        first, *later = records
        logged = cls(first)
        for record in later:
            logged.take(record)
        return logged

    def take(self, record: Logged) -> None:
        self.positions.append(record.position)
        entry = RoundEntry(record.position, record.at, record.actor, [])
        if isinstance(correction := record.events[0], Correction):
            self.corrections.append(Corrected(correction, entry, in_play=not self.closed))
        if not self.closed:
            self.entries.append(entry)
        for event in record.events:
            if type(event) in APPLY:
                entry.events.append(event)  # type: ignore[arg-type]
            else:
                self._note(event, entry)

    def _note(self, event: LogEvent, entry: RoundEntry) -> None:
        match event:
            case RoundClosed():
                self.closed = event
            case HoleCardDealt():
                entry.hole_card = len(entry.events)
            case HoleCardTurned(card):
                # Back in its place, so the round replays just as it was dealt.
                for dealt in self.standing:
                    if dealt.hole_card is not None:
                        dealt.events.insert(dealt.hole_card, DealerCard(card))
                        dealt.hole_card = None
                        entry.showed_hole_card = dealt is not entry
            case Relieved(dealer):
                self.had_the_table.append(dealer)
                if not any(type(e) is Paid for each in self.entries[:-1] for e in each.events):
                    self.dealer = dealer
            case Requested():
                self.requests += 1
            case Struck(position):
                self.entries[self.positions.index(position)].struck = entry
            case ShoeStarted(shoe) if not self.closed:
                self.shoe = shoe  # its discards and the cards on the felt make up the decks

    @property
    def version(self) -> int:
        return len(self.positions)

    @property
    def standing(self) -> list[RoundEntry]:
        return [entry for entry in self.entries if not entry.struck]

    @property
    def as_dealt(self) -> list[Event]:
        return [event for entry in self.entries if not entry.struck for event in entry.events]

    @property
    def events(self) -> list[Event]:
        """The round as it now stands, with every correction."""
        events = self.as_dealt
        for correction, entry, in_play in self.corrections:
            if not in_play:
                events = corrected(events, correction, entry.events)
        return events

    @property
    def dealers(self) -> set[str | None]:
        """Everyone who had a hand in dealing it. Watching a video isn't dealing."""
        supervised = {each.entry.position for each in self.corrections}
        entries = [] if self.started.source == "video" else self.entries
        return {*self.had_the_table, *(e.actor for e in entries if e.position not in supervised)}

    def is_adjustment(self, event: Event) -> bool:
        adjustments = (entry for made, entry, _ in self.corrections if made.kind == "adjustment")
        return any(event is payment for entry in adjustments for payment in entry.events)

    def audit(self, rules: Rules, shoe: CardCount | None = None) -> Replay:
        """Replay a closed round. Where today's engine disagrees, the stored settlement holds."""
        assert self.closed
        return hold_to(self.closed, replay(rules, self.events, shoe))


def corrected(events: list[Event], correction: Correction, change: Sequence[Event]) -> list[Event]:
    if correction.kind == "restatement":
        return [*change, *(event for event in events if isinstance(event, NEVER_RESTATED))]
    return [*events, *change]
