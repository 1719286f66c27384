"""Rounds as the log keeps them: between a start and the settlement made at the time."""

from collections.abc import Sequence
from typing import NamedTuple, Self, cast

from tables.audit.mispays import errors, over_or_short
from tables.audit.replay import Replay, replay
from tables.audit.shoes import CardCount
from tables.engine import REVISION
from tables.engine.events import Event
from tables.engine.findings import Code, Finding
from tables.engine.money import dollars
from tables.engine.rules import Rules
from tables.engine.settlement import Settlement
from tables.history.log_events import LogEvent, Owed, RoundClosed, RoundStarted


class LoggedRound(NamedTuple):
    started: RoundStarted
    events: Sequence[Event]
    closed: RoundClosed

    @classmethod
    def closing(cls, started: RoundStarted, events: Sequence[Event], rules: Rules) -> Self:
        owed = [_owed(settlement) for settlement in replay(rules, events).settlements]
        return cls(started, events, RoundClosed(REVISION, owed))

    @classmethod
    def within(cls, events: Sequence[LogEvent]) -> Self | None:
        """The round that a record's events hold, if they hold one."""
        started, closed = events[0], events[-1]
        if isinstance(started, RoundStarted) and isinstance(closed, RoundClosed):
            return cls(started, cast("Sequence[Event]", events[1:-1]), closed)
        return None

    def log_events(self) -> list[LogEvent]:
        return [self.started, *self.events, self.closed]

    def audit(self, rules: Rules, shoe: CardCount | None = None) -> Replay:
        """Replay the round. Where today's engine disagrees, the stored settlement holds."""
        result = replay(rules, self.events, shoe)
        for settlement, stored in zip(result.settlements, self.closed.owed, strict=True):
            if _owed(settlement) != stored:
                self._hold_to(stored, settlement, result)
        return result

    def _hold_to(self, stored: Owed, settlement: Settlement, result: Replay) -> None:
        seat = stored.seat
        then, now = (
            "undecided" if c is None else dollars(c) for c in (stored.cents, settlement.owed)
        )
        message = (
            f"Engine revision {self.closed.engine} settled seat {seat} at {then}, and revision "
            f"{REVISION} settles it at {now}. The first stands."
        )
        kept = [f for f in result.findings if (f.code, f.seat) != (Code.MISPAY, seat)]
        result.findings = [*kept, Finding(Code.ENGINE_DRIFT, message, seat)]
        settlement.owed = stored.cents
        if stored.cents is not None:
            by_wager = stored.wagers or {"main": stored.cents}
            for error in errors(settlement.seat, stored.cents, by_wager).values():
                message = f"Seat {seat}'s payout was wrong: {over_or_short(error)}."
                result.findings.append(Finding(Code.MISPAY, message, seat, cents=error))


def _owed(settlement: Settlement) -> Owed:
    seat = settlement.seat
    itemised = settlement.owed is not None and (seat.insurance or seat.side_bets)
    return Owed(seat.number, settlement.owed, settlement.owed_by_wager() if itemised else None)
