"""Record a finished round at a table, as it was seen, even where it broke the rules."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.core.exceptions import PermissionDenied

from casino.staff.access import require
from casino.staff.models import User
from casino.staff.roles import Role
from tables.audit.drift import closing
from tables.audit.replay import replay
from tables.engine.events import Event, Ruling
from tables.engine.live import Refused
from tables.history.log_events import LogEvent, Logged, Requested, RoundStarted, Source
from tables.history.rounds import YEARS, RecordedRound
from tables.history.run_down import RunDown, deal_out
from tables.models import Table
from tables.pit.entries import as_logged, check_requests, holds_just
from tables.services.acts import require_dealer
from tables.store.appending import Appended, Command, append
from tables.store.calendar import in_utc
from tables.store.state import State

CLOCK_SLACK = timedelta(minutes=5)


class WholeRound(NamedTuple):
    id: str
    events: Sequence[Event]
    shoe: str | None = None
    at: datetime | None = None
    dealer: str | None = None  # whoever had the table at the time, if absent


def post_round(table: Table, by: User, seen: WholeRound) -> Appended:
    """From the table's device, or from its dealer, who can't backdate it."""
    source = source_of(table, by)

    def decide(state: State) -> list[LogEvent]:
        if source == "keyed":
            require_dealer(state, by)
            return _whole(state, table, by.log_id, seen._replace(dealer=by.log_id, at=None), source)
        return _whole(state, table, by.log_id, seen, source)

    def objection(record: Logged) -> str | None:
        same = holds_just(record, seen.events, closes=True)
        return None if same else f"Round {seen.id} has already been used, for other events."

    return append(table.stream, by.log_id, [Command(round_key(seen.id), decide, objection)])


def enter_from_video(
    table: Table, by: User, name: str, at: datetime, dealer: User | None, seen: RunDown
) -> Appended:
    require(by, Role.PIT_BOSS)

    def decide(state: State) -> list[LogEvent]:
        events = deal_out(state.posted_at(at).rules, seen)
        whole = WholeRound(name, events, None, at, dealer.log_id if dealer else None)
        return _whole(state, table, by.log_id, whole, "video")

    command = Command(round_key(name), decide, lambda _: f"Round {name} is already recorded.")
    return append(table.stream, by.log_id, [command])


def record_rounds(
    table: Table, actor: str, rounds: Iterable[RecordedRound], at: datetime | None = None
) -> int:
    """Store simulated rounds in bulk, under the table's rules. Returns how many are new."""

    def command(seen: RecordedRound) -> Command:
        whole = WholeRound(seen.id, seen.events, seen.shoe, seen.at, seen.dealer)
        return Command(round_key(seen.id), lambda state: _whole(state, table, actor, whole, None))

    return append(table.stream, actor, map(command, rounds), at).new


def round_key(name: str) -> str:
    return f"round/{name}"


def was_started(table: Table, name: str) -> bool:
    return table.stream.records.filter(command=round_key(name)).exists()


def source_of(table: Table, by: User) -> Source:
    """A device reports only on its own table."""
    if not by.holds(Role.DEVICE):
        require(by, Role.DEALER)
        return "keyed"
    if not table.has_device(by):
        raise PermissionDenied("A device can reach only its own table.")
    return "device"


def _whole(
    state: State, table: Table, actor: str, seen: WholeRound, source: Source | None
) -> list[LogEvent]:
    at = seen.at and _in_the_past(seen.at, state.now)
    rules = state.in_force(at)
    dealer = seen.dealer or state.dealer_at(at or state.now)
    logged = [as_logged(event, actor) for event in seen.events]
    check_requests(logged)
    play = [e for e, kept in zip(seen.events, logged, strict=True) if type(kept) is not Requested]
    result = replay(state.rules_at(rules).rules, play)
    for event in seen.events:
        if type(event) is Ruling:
            result.felt.seat(event.seat)
    started = RoundStarted(seen.id, rules, table.name, dealer, seen.shoe, at, source)
    return [started, *logged, closing(result)]


def _in_the_past(at: datetime, now: datetime) -> datetime:
    if at.year not in YEARS or in_utc(at) > now + CLOCK_SLACK:
        raise Refused(f"The round can't have been dealt at {at:%Y-%m-%d %H:%M}. Check the clock.")
    return min(in_utc(at), now)
