"""What only a supervisor may do to a round: a pit boss who had no hand in dealing it."""

import msgspec
from django.core.exceptions import PermissionDenied
from msgspec.structs import replace

from casino.staff.models import User
from casino.staff.roles import Role
from tables.audit.drift import closing
from tables.audit.logged import LoggedRound, corrected
from tables.audit.mispays import errors
from tables.audit.replay import Replay, replay
from tables.engine.events import MAX_EVENTS, Event, Paid, Ruling, Void
from tables.engine.live import LiveRound, Refused
from tables.history.log_events import Correction, Declined, LogEvent
from tables.history.run_down import RunDown, deal_out, seats_seen
from tables.models import Request, Status
from tables.services.acts import act, require_reason
from tables.services.days import shuffle_if_due
from tables.services.live import entry_for
from tables.store.state import State


def may_supervise(user: User, logged: LoggedRound) -> bool:
    return user.holds(Role.PIT_BOSS) and user.log_id not in logged.dealers


@act(Role.PIT_BOSS)
def void_round(state: State, by: User, position: int, reason: str) -> list[LogEvent]:
    return _correct(state, by, Correction(position, "void", reason), [Void(reason)])


@act(Role.PIT_BOSS)
def rule_on_seat(
    state: State, by: User, position: int, seat: int, cents: int, reason: str
) -> list[LogEvent]:
    """Set what a seat is owed."""
    ruling = Ruling(seat, cents, by.log_id, reason)
    return _correct(state, by, Correction(position, "ruling", reason), [ruling])


@act(Role.PIT_BOSS)
def adjust_payout(
    state: State, by: User, position: int, seat: int, cents: int, reason: str
) -> list[LogEvent]:
    """Add to what a seat was paid, or take from it."""
    logged = _supervised(state, by, position)
    wager = (
        _wager_to_adjust(logged.audit(state.rules_of(logged)), seat, cents)
        if logged.closed
        else None
    )
    return _correct(
        state, by, Correction(position, "adjustment", reason), [Paid(seat, cents, wager)]
    )


@act(Role.PIT_BOSS)
def restate_round(
    state: State, by: User, position: int, seen: RunDown, reason: str
) -> list[LogEvent]:
    """Replace the bets and the play. The payments stay as they were made."""
    logged = _supervised(state, by, position)
    rules, before = state.rules_of(logged), state.so_far(logged).felt
    play: list[Event] = [event for event in deal_out(rules, seen) if not isinstance(event, Paid)]
    # A run-down has no order, so even the same one would clear a missed peek.
    after = LiveRound(rules, play).felt
    if (seats_seen(after), after.dealer.cards) == (seats_seen(before), before.dealer.cards):
        raise Refused("That is the round as it stands. Change a bet or a card, or cancel.")
    return _correct(state, by, Correction(position, "restatement", reason), play)


@act(Role.PIT_BOSS)
def approve_request(state: State, by: User, number: int, reason: str) -> list[LogEvent]:
    request = _waiting(state, by, number)
    asked = asked_in(request)
    if isinstance(asked, Void):
        return _correct(state, by, Correction(request.round, "void", reason, number), [asked])
    ruling = replace(asked, by=by.log_id)
    return _correct(state, by, Correction(request.round, "ruling", reason, number), [ruling])


@act(Role.PIT_BOSS)
def decline_request(state: State, by: User, number: int, reason: str) -> list[LogEvent]:
    require_reason(reason)
    request = _waiting(state, by, number)
    if state.round_at(request.round):  # not if its bets were struck
        _supervised(state, by, request.round)
    return [Declined(number, reason)]


def asked_in(request: Request) -> Ruling | Void:
    asked: Ruling | Void = msgspec.json.decode(request.asked, type=Ruling | Void)
    return asked


def _wager_to_adjust(audit: Replay, number: int, cents: int) -> str | None:
    """Where a seat was paid wager by wager, an adjustment joins the one that it comes nearest."""
    seat = audit.felt.seat(number)
    if not seat.payments:
        raise Refused(f"Seat {number}'s payment wasn't observed, so there is nothing to adjust.")
    settlement = next(each for each in audit.settlements if each.seat is seat)
    wrong = errors(seat, settlement.owed or 0, settlement.owed_by_wager())
    named = [payment.wager for payment in seat.payments]
    return (
        None if None in named else min(wrong or named, key=lambda w: abs(wrong.get(w, 0) + cents))
    )


def _waiting(state: State, by: User, number: int) -> Request:
    request = Request.objects.filter(pk=(state.stream.pk, number), status=Status.WAITING).first()
    if request is None:
        raise Refused("That request isn't waiting any more.")
    if request.requester == by.log_id:
        raise PermissionDenied("You made this request, so another pit boss must answer it.")
    return request


def _supervised(state: State, by: User, position: int) -> LoggedRound:
    logged = state.round_at(position)
    if logged is None:
        raise Refused("The table has no such round.")
    dealing = logged.closed is None and state.table.dealer == by.log_id
    if dealing or not may_supervise(by, logged):
        raise PermissionDenied("You dealt this round, so another pit boss must supervise it.")
    return logged


def _correct(state: State, by: User, correction: Correction, change: list[Event]) -> list[LogEvent]:
    require_reason(correction.reason)
    logged = _supervised(state, by, correction.round)
    if logged.closed is None:
        return [correction, *_in_play(state, by, logged, correction, change[0])]
    events = logged.events
    if correction.kind != "adjustment" and any(isinstance(event, Void) for event in events):
        raise Refused("The round is void. Only its payouts can still be adjusted.")
    if len(events) + len(change) > 2 * MAX_EVENTS:
        raise Refused("The round is too long to correct again.")
    result = replay(state.rules_of(logged), corrected(events, correction, change))
    if correction.kind == "adjustment":
        return [correction, *change]  # what was owed stands as it was settled
    return [correction, *change, closing(result)]


def _in_play(
    state: State, by: User, logged: LoggedRound, correction: Correction, change: Event
) -> list[LogEvent]:
    entry = entry_for(state, logged, by.log_id)
    if isinstance(change, Void):
        entry.observe(change)
        entry.close()
        return [*entry.events, *shuffle_if_due(state)]
    # Until the round closes no finding is stored, so changing a paid seat would leave no trace.
    if isinstance(change, Ruling) and not entry.felt.seat(change.seat).payments:
        return [change]
    raise Refused(f"The round is still in play. Make this {correction.kind} once it has closed.")
