"""A round, move by move: from the dealer's console, or from a device."""

from collections.abc import Callable, Sequence
from random import SystemRandom
from typing import NamedTuple

from casino.staff.models import User
from tables.audit.logged import LoggedRound
from tables.engine.events import Event
from tables.engine.live import Refused
from tables.history.log_events import LogEvent, Logged, Relieved, RoundStarted, Source, Struck
from tables.models import Table
from tables.pit.console import RealShoe, SimulatedShoe
from tables.pit.entries import NextEntry, holds_just, is_finished
from tables.services.acts import require_dealer, require_open
from tables.services.days import shuffle_if_due
from tables.services.rounds import round_key, source_of
from tables.store.appending import Appended, Command, Stale, append
from tables.store.state import State


class Turn(NamedTuple):
    """A round as the caller last saw it. Only one entry can follow it, so it is the entry's id."""

    round: str
    version: int  # how many records it had; 0 starts it

    @property
    def key(self) -> str:
        return f"move/{self.round}/{self.version}" if self.version else round_key(self.round)

    @property
    def taken(self) -> str:
        return f"Round {self.round} has moved on from version {self.version}."


def report_move(
    table: Table,
    by: User,
    turn: Turn,
    events: Sequence[Event] = (),
    *,
    strike: bool = False,
    close: bool = False,
    shoe: str | None = None,
) -> Appended:
    """A device's report is kept whatever it says. A dealer's must be within the rules."""
    source = source_of(table, by)

    def decide(state: State) -> list[LogEvent]:
        if source == "keyed":
            require_dealer(state, by)
        started, entry = _begin(state, table, by, turn, source, shoe)
        if started.source == "simulated":
            raise Refused("This round is being dealt from the console's simulated shoe.")
        if strike:
            entry.strike()
        for event in events:
            (entry.play if source == "keyed" else entry.report)(event)
        if not strike:
            entry.turn_hole_card_if_spent()
        if events or strike:
            entry.check_size()
        if close:
            if source == "keyed":
                RealShoe(entry).close()
            entry.close()
        return _record(state, started, entry)

    def objection(record: Logged) -> str | None:
        struck = isinstance(record.events[0], Struck)
        same = struck == strike and holds_just(record, events, closes=close)
        return None if same and record.actor == by.log_id else turn.taken

    return append(table.stream, by.log_id, [Command(turn.key, decide, objection)])


def press(table: Table, by: User, turn: Turn, button: Callable[[RealShoe], None]) -> Appended:
    """One press on the console. The round closes itself when its last seat is settled."""

    def decide(state: State) -> list[LogEvent]:
        require_open(state)
        require_dealer(state, by)
        if not (turn.version or state.table.shoe):
            raise Refused("Start a shoe first.")
        source: Source = "simulated" if state.table.simulated else "keyed"
        started, entry = _begin(state, table, by, turn, source, state.table.shoe)
        if not turn.version:
            entry.events += shuffle_if_due(state)  # the decks may have changed
        simulated = started.source == "simulated"
        button(SimulatedShoe(entry, SystemRandom()) if simulated else RealShoe(entry))
        entry.check_size()
        if is_finished(entry.felt) and not entry.is_strike:
            entry.close()
            entry.events += shuffle_if_due(state)
        if not entry.events:
            raise Refused("There is nothing to enter.")
        return _record(state, started, entry)

    return append(table.stream, by.log_id, [Command(turn.key, decide, lambda _: turn.taken)])


def entry_for(state: State, logged: LoggedRound, actor: str) -> NextEntry:
    return NextEntry(state.rules_of(logged), logged, state.face_down, actor)


def _begin(
    state: State, table: Table, by: User, turn: Turn, source: Source, shoe: str | None
) -> tuple[RoundStarted, NextEntry]:
    if logged := state.in_play:
        if turn != (logged.started.id, logged.version):
            raise Stale(f"Round {logged.started.id} is in play, at version {logged.version}.")
        return logged.started, entry_for(state, logged, by.log_id)
    if turn.version:
        raise Stale(f"Round {turn.round} isn't in play. A new one takes a new id, at version 0.")
    rules, dealer = state.in_force(), state.table.dealer or None
    started = RoundStarted(turn.round, rules, table.name, dealer, shoe, None, source)
    return started, NextEntry(state.rules_at(rules).rules, None, state.face_down, by.log_id)


def _record(state: State, started: RoundStarted, entry: NextEntry) -> list[LogEvent]:
    if not state.in_play:
        return [started, *entry.events]
    relief = state.table.dealer not in ("", state.in_play.had_the_table[-1])
    return [*entry.events, Relieved(state.table.dealer)] if relief else entry.events
